package dev.swiftmark.harness.sources.swiftsuite;

import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.sources.SourceFiles;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/**
 * One file of {@code single-source} or {@code cxx-source}, or one folder of {@code multi-source}.
 *
 * @param sources by their paths from the suite's folder
 */
record SuiteModule(String name, Sources sources, boolean usesCxx) {
  private static final String SINGLE = "single-source";
  private static final String MULTI = "multi-source";
  private static final String CXX = "cxx-source";

  private static final Pattern BODY = Pattern.compile("\\brunFunction\\b");
  private static final Pattern NAMED_BODY =
      Pattern.compile("\\bname\\s*:\\s*\"([^\"\\\\\\n]*)\"\\s*,(?:\\s|//.*)*+runFunction\\b");
  private static final Pattern RENAMING = Pattern.compile("\\.name\\s*(\\+?=(?!=)|\\.append)");

  static boolean areIn(Path root) {
    return Stream.of(SINGLE, MULTI).map(root::resolve).anyMatch(Files::isDirectory);
  }

  /** The file or the folder of each module, in the order of their names. */
  static List<Path> pathsIn(Path root) throws IOException {
    List<Path> paths = new ArrayList<>();
    for (String folder : List.of(SINGLE, MULTI, CXX)) {
      if (!Files.isDirectory(root.resolve(folder))) continue;
      for (Path entry : SourceFiles.intactEntries(root.resolve(folder))) {
        boolean isModule =
            folder.equals(MULTI)
                ? Files.isDirectory(entry) && !SourceFiles.under(entry).isEmpty()
                : SourceFiles.isSwift(entry) && !nameOf(entry).contains(".");
        if (isModule) paths.add(entry);
      }
    }
    paths.sort(Comparator.comparing(SuiteModule::nameOf));
    return paths;
  }

  static String nameOf(Path module) {
    return FilenameUtils.getBaseName(module.toString());
  }

  static SuiteModule read(Path root, Path module) throws IOException {
    Map<String, Content> files = new HashMap<>();
    for (Path file : Files.isDirectory(module) ? SourceFiles.under(module) : List.of(module))
      files.put(root.relativize(file).toString(), SourceFiles.content(file));
    return new SuiteModule(
        nameOf(module), new Sources(files), module.startsWith(root.resolve(CXX)));
  }

  /** It is false only where every benchmark's name is a literal, and none of those matches. */
  boolean mayHaveAName(Pattern filter) {
    if (filter.matcher(name).find()) return true;
    String text = text();
    List<String> literals = NAMED_BODY.matcher(text).results().map(each -> each.group(1)).toList();
    return literals.isEmpty()
        || literals.size() != BODY.matcher(text).results().count()
        || RENAMING.matcher(text).find()
        || literals.stream().anyMatch(each -> filter.matcher(Series.benchmark(name, each)).find());
  }

  /** A module whose code never names a tag has no benchmark with it. */
  boolean mentions(String tag) {
    return sources.mentions(Pattern.compile("\\.`?" + Pattern.quote(tag) + "\\b"));
  }

  private String text() {
    return sources.files().values().stream().map(Content::text).collect(Collectors.joining("\n"));
  }
}
