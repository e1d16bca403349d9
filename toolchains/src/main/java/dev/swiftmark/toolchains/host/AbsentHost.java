package dev.swiftmark.toolchains.host;

import dev.swiftmark.toolchains.base.Unavailable;
import java.nio.file.Path;

/** Stands in for a host that cannot be had, so that its cells say why and the others go on. */
public record AbsentHost(String reason) implements Host.ForBuilds {
  @Override
  public Completed run(Command command) {
    throw new Unavailable(reason);
  }

  @Override
  public Path put(Path file) {
    throw new Unavailable(reason);
  }

  @Override
  public Path get(Path path) {
    throw new Unavailable(reason);
  }

  @Override
  public boolean has(Path path) {
    throw new Unavailable(reason);
  }

  @Override
  public Hardware hardware() {
    throw new Unavailable(reason);
  }

  @Override
  public String identity() {
    return "";
  }
}
