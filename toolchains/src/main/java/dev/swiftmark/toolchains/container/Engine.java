package dev.swiftmark.toolchains.container;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.exception.DockerException;
import dev.swiftmark.toolchains.base.Unavailable;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.dockerclient.DockerClientProviderStrategy;
import org.testcontainers.dockerclient.TransportConfig;

/** Finds Docker or Podman. */
public final class Engine {
  private static final String REMEDY =
      " Start Docker, or Podman's service (systemctl --user start podman.socket), or set"
          + " DOCKER_HOST.";

  private Engine() {}

  /** Throws a {@link UserError} if no engine answers. */
  public static void require() {
    // Testcontainers would go on to another engine, which is another machine.
    String chosen = System.getenv().getOrDefault("DOCKER_HOST", "");
    if (!chosen.isBlank() && !answers(chosen))
      throw new Unavailable("No container engine answers at DOCKER_HOST, " + chosen + "." + REMEDY);
    if (!DockerClientFactory.instance().isDockerAvailable())
      throw new Unavailable("No container engine was found." + REMEDY);
    // At exit, Testcontainers removes containers too, and throws for one that has just gone.
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          if (!(failure instanceof DockerException)) failure.printStackTrace();
        });
  }

  static DockerClient client() {
    return DockerClientFactory.instance().client();
  }

  private static boolean answers(String host) {
    try {
      URI uri = URI.create(host);
      SocketAddress address =
          "unix".equals(uri.getScheme())
              ? UnixDomainSocketAddress.of(uri.getPath())
              : new InetSocketAddress(uri.getHost(), uri.getPort());
      SocketChannel.open(address).close();
      return true;
    } catch (IOException | IllegalArgumentException refused) {
      return false;
    }
  }

  /** Podman's own sockets, which Testcontainers does not look for. It loads this as a service. */
  public static final class Podman extends DockerClientProviderStrategy {
    private static Optional<Path> socket() {
      return Stream.of(System.getenv().getOrDefault("XDG_RUNTIME_DIR", "/run"), "/run")
          .map(folder -> Path.of(folder, "podman/podman.sock"))
          .filter(Files::isWritable)
          .findFirst();
    }

    @Override
    protected boolean isApplicable() {
      return socket().isPresent();
    }

    @Override
    protected boolean isPersistable() {
      return false;
    }

    @Override
    public TransportConfig getTransportConfig() {
      return TransportConfig.builder()
          .dockerHost(URI.create("unix://" + socket().orElseThrow()))
          .build();
    }

    @Override
    public String getDescription() {
      return "Podman's socket";
    }
  }
}
