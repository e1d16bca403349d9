package dev.swiftmark.targets.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.swiftmark.toolchains.base.Digest;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The files of one program, by their paths within it. */
public final class Sources {
  private static final Pattern MAIN = Pattern.compile("@main\\b");
  private static final Pattern IMPORT = Pattern.compile("\\bimport\\s+(func\\s+)?Swiftmark\\b");

  private final SortedMap<String, Content> files;
  private final boolean declaresMain;
  private final boolean importsSwiftmark;

  public Sources(Map<String, Content> files) {
    this.files = Collections.unmodifiableSortedMap(new TreeMap<>(files));
    StringJoiner code = new StringJoiner("\n");
    for (String name : named(".swift"))
      code.add(SwiftText.code(requireNonNull(files.get(name)).text()));
    declaresMain = MAIN.matcher(code.toString()).find();
    importsSwiftmark = IMPORT.matcher(code.toString()).find();
  }

  public static Sources of(String text) {
    return new Sources(Map.of("main.swift", new Content(text.getBytes(UTF_8))));
  }

  public SortedMap<String, Content> files() {
    return files;
  }

  public List<String> named(String suffix) {
    return files.keySet().stream()
        .filter(name -> name.toLowerCase(Locale.ROOT).endsWith(suffix))
        .toList();
  }

  /** Whether a type is marked as the entry point, where other programs have top-level code. */
  public boolean declaresMain() {
    return declaresMain;
  }

  public boolean importsSwiftmark() {
    return importsSwiftmark;
  }

  public String hash() {
    return new Digest().add(files).finish();
  }
}
