package dev.swiftmark.toolchains;

import dev.swiftmark.toolchains.base.UserError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The toolchain that was asked for, as opposed to the {@link Toolchain} that it resolves to. */
public sealed interface Selector {
  Debian SID = new Debian("sid");
  Debian TRIXIE = new Debian("trixie");

  /** Newest first. */
  List<Debian> DEBIAN = List.of(SID, TRIXIE);

  /** All but paths. */
  List<Selector> NAMED = List.of(SID, TRIXIE, new OnPath());

  /** As a user writes it, and as a series is keyed. */
  String name();

  record Debian(String suite) implements Selector {
    @Override
    public String name() {
      return "debian:" + suite;
    }

    String storeName() {
      return "debian-" + suite;
    }
  }

  /** The swiftc on PATH. */
  record OnPath() implements Selector {
    @Override
    public String name() {
      return "system";
    }
  }

  /** A toolchain's folder, or its swiftc. */
  record AtPath(String name, Path path) implements Selector {}

  /** Relative paths start at {@code base}. */
  static Selector parse(String given, Path base) {
    String text = given.strip();
    for (Selector selector : NAMED) if (selector.name().equalsIgnoreCase(text)) return selector;
    if (text.indexOf(0) < 0
        && !text.isEmpty()
        && (text.contains("/") || Files.exists(base.resolve(text)))) {
      return new AtPath(text, base.resolve(text).toAbsolutePath().normalize());
    }
    if (text.matches("(?i)latest|xcode|image:.+|\\d+(\\.\\d+){0,2}|.*snapshot.*")) {
      throw new UserError(
          "swiftmark cannot install the toolchain '%s'. Choose one with --toolchain: debian:sid, debian:trixie, system, or the path of an installed toolchain."
              .formatted(text));
    }
    List<String> valid = NAMED.stream().map(Selector::name).toList();
    throw new UserError(
        UserError.unknown("toolchain", text, valid).getMessage() + " A path works too.");
  }
}
