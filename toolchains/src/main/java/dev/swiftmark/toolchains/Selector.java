package dev.swiftmark.toolchains;

import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.container.Containers;
import dev.swiftmark.toolchains.swiftorg.SwiftOrg;
import dev.swiftmark.toolchains.swiftorg.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The toolchain that was asked for, as opposed to the {@link Toolchain} that it resolves to. */
public sealed interface Selector {
  Debian SID = new Debian("sid");
  Debian TRIXIE = new Debian("trixie");
  Official LATEST = new Official(Version.LATEST);

  /** Those that are one word, whatever the catalog holds. */
  List<Selector> NAMED = List.of(SID, TRIXIE, new OnPath(), new OfXcode());

  String FORMS =
      "latest, 6.2, 6.2.3, main-snapshot, 6.2-snapshot-2025-08-01, debian:sid, debian:trixie,"
          + " xcode, system, image:NAME, or the path of a toolchain or its archive";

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

  /** One of swift.org's. Each has one name, however it was spelt. */
  record Official(Version version) implements Selector {
    @Override
    public String name() {
      return version.toString();
    }
  }

  /** The swiftc on PATH. */
  record OnPath() implements Selector {
    @Override
    public String name() {
      return "system";
    }
  }

  record OfXcode() implements Selector {
    @Override
    public String name() {
      return "xcode";
    }
  }

  /** The swiftc in a container image. */
  record InImage(String image) implements Selector {
    @Override
    public String name() {
      return "image:" + image;
    }
  }

  /** A toolchain's folder, or its swiftc. */
  record AtPath(String name, Path path) implements Selector {}

  /** A toolchain's file, as swift.org serves it. */
  record Archive(String name, Path path) implements Selector {}

  /** Relative paths start at {@code base}. */
  static Selector parse(String given, Path base) {
    String text = given.strip();
    for (Selector selector : NAMED) if (selector.name().equalsIgnoreCase(text)) return selector;
    Optional<Version> version = Version.parse(text);
    if (version.isPresent()) return new Official(version.get());
    if (text.matches("(?is)image:.*"))
      return new InImage(Containers.imageNamed(text.substring("image:".length())));
    if (text.indexOf(0) < 0 && !text.isEmpty()) {
      Path path = base.resolve(text).toAbsolutePath().normalize();
      if (SwiftOrg.isArchive(path)) return new Archive(text, path);
      if (text.contains("/") || Files.exists(path)) return new AtPath(text, path);
    }
    List<String> words = new ArrayList<>(List.of("latest", "main-snapshot"));
    NAMED.forEach(selector -> words.add(selector.name()));
    String near =
        Version.ofName(text).map(Version::toString).orElse(UserError.nearest(text, words));
    throw new UserError(
        "Unknown toolchain '%s'.%s Write one such as %s."
            .formatted(text, text.matches("\\d.*") ? "" : " Did you mean '" + near + "'?", FORMS));
  }
}
