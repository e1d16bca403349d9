package dev.swiftmark.toolchains.container;

import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Once;
import dev.swiftmark.toolchains.base.Scratch;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The containers of one command: at most one for each image, all removed at its end. */
public final class Containers implements AutoCloseable {
  /** A registry with its port, a path, a tag and a digest. */
  private static final String IMAGE =
      "\\p{Alnum}[\\w.-]*(:\\d+(?=/))?(/[\\w.-]+)*(:\\w[\\w.-]*)?(@sha256:\\p{XDigit}{64})?";

  private final Scratch scratch;
  private final Console console;
  private final Once<String, Container> started = new Once<>();
  private final Queue<Container> all = new ConcurrentLinkedQueue<>();

  public Containers(Scratch scratch, Console console) {
    this.scratch = scratch;
    this.console = console;
  }

  /** Throws a {@link UserError} for what cannot be an image's name. */
  public static String imageNamed(String name) {
    if (name.length() <= 300 && name.matches(IMAGE)) return name;
    throw new UserError("'" + name + "' is no image's name. Write one such as swift:6.2.");
  }

  /** Of an image that has the usual tools, as one with a compiler does. */
  public Host.ForBuilds withTools(String image) throws IOException {
    return start(image, null);
  }

  /**
   * Of any image, even an empty one.
   *
   * @param cat a static program that does what cat does, when its first argument is "cat"
   */
  public Host of(String image, Path cat) throws IOException {
    return start(image, cat);
  }

  private Container start(String image, @Nullable Path cat) throws IOException {
    return started.get(
        image,
        () -> {
          Engine.require();
          Container container = new Container(image, cat, scratch, console);
          all.add(container);
          container.start();
          return container;
        });
  }

  @Override
  public void close() {
    all.forEach(container -> container.remove());
  }
}
