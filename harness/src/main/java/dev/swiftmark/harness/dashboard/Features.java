package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.results.FeatureSupport;
import dev.swiftmark.harness.results.FeatureTable;
import dev.swiftmark.toolchains.base.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * The feature tables of a results folder.
 *
 * @param damaged the names of the files that hold none
 */
record Features(List<FeatureTable> tables, List<String> damaged) {
  private static final Pattern NAME = Pattern.compile("features(?:-(.+))?\\.json");

  static boolean isTable(Path file) {
    return NAME.matcher(file.getFileName().toString()).matches();
  }

  static Features in(Path folder, LeftOutFiles leftOut) throws IOException {
    List<FeatureTable> tables = new ArrayList<>();
    List<String> damaged = new ArrayList<>();
    for (Path file : Folders.list(folder)) {
      Matcher name = NAME.matcher(file.getFileName().toString());
      if (!name.matches()) continue;
      String lane = Objects.requireNonNullElse(name.group(1), "");
      FeatureTable found = read(file).orElse(null);
      if (found != null) {
        tables.add(found.lane().isEmpty() ? new FeatureTable(lane, found.features()) : found);
      } else {
        damaged.add(name.group());
        leftOut.add(
            file,
            file + " is no feature table. Write it again with `swiftmark features --format json`.");
      }
    }
    return new Features(tables, damaged);
  }

  private static Optional<FeatureTable> read(Path file) {
    try {
      return Optional.ofNullable(JsonMapper.shared().readValue(file, FeatureTable.class))
          .filter(
              found ->
                  found.features() != null
                      && found.features().stream().allMatch(Features::isWhole));
    } catch (JacksonException invalid) {
      return Optional.empty();
    }
  }

  private static boolean isWhole(FeatureSupport one) {
    return one != null
        && Stream.of(one.feature(), one.target(), one.toolchain(), one.runner(), one.outcome())
            .allMatch(Objects::nonNull);
  }
}
