package dev.swiftmark.toolchains.container;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.exception.DockerException;
import dev.swiftmark.toolchains.base.Environment;
import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.base.Unavailable;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.dockerclient.DockerClientProviderStrategy;
import org.testcontainers.dockerclient.EnvironmentAndSystemPropertyClientProviderStrategy;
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
    Optional<String> chosen = Environment.get("DOCKER_HOST");
    try {
      if (chosen.isPresent()) greet();
    } catch (IOException | RuntimeException failure) {
      throw unavailable("No container engine answers at DOCKER_HOST, " + chosen.get(), failure);
    }
    boolean found;
    try {
      found = DockerClientFactory.instance().isDockerAvailable();
    } catch (ServiceConfigurationError | RuntimeException misconfigured) {
      throw unavailable("Docker's settings cannot be used", misconfigured);
    }
    if (!found) throw new Unavailable("No container engine was found." + REMEDY);
    // At exit, Testcontainers removes containers too, and throws for one that has just gone.
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          if (!(failure instanceof DockerException)) failure.printStackTrace();
        });
  }

  static DockerClient client() {
    return DockerClientFactory.instance().client();
  }

  /** Through Testcontainers' own client, which knows the schemes and the certificates. */
  @SuppressWarnings("deprecation") // For its visibility alone.
  private static void greet() throws IOException {
    DockerClientProviderStrategy named = new EnvironmentAndSystemPropertyClientProviderStrategy();
    Threads.await(
        CompletableFuture.supplyAsync(
                () -> named.getDockerClient().versionCmd().exec(), Threads.UNBOUNDED)
            .orTimeout(30, TimeUnit.SECONDS));
  }

  private static Unavailable unavailable(String what, Throwable failure) {
    String cause =
        Optional.ofNullable(ExceptionUtils.getRootCause(failure).getMessage())
            .flatMap(message -> message.lines().findFirst())
            .map(line -> " (" + line.strip() + ")")
            .orElse("");
    return new Unavailable(what + cause + "." + REMEDY);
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
