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

/** Reads the feature tables of a results folder. */
final class Features {
  private static final Pattern NAME = Pattern.compile("features(?:-(.+))?\\.json");

  private Features() {}

  static boolean isTable(Path file) {
    return NAME.matcher(file.getFileName().toString()).matches();
  }

  static List<FeatureTable> in(Path folder, LeftOutFiles leftOut) throws IOException {
    List<FeatureTable> tables = new ArrayList<>();
    for (Path file : Folders.list(folder)) {
      Matcher name = NAME.matcher(file.getFileName().toString());
      if (!name.matches()) continue;
      String lane = Objects.requireNonNullElse(name.group(1), "");
      read(file)
          .ifPresentOrElse(
              found ->
                  tables.add(
                      found.lane().isEmpty() ? new FeatureTable(lane, found.features()) : found),
              () ->
                  leftOut.add(
                      file,
                      file
                          + " is no feature table. Write it again with `swiftmark features --format"
                          + " json`."));
    }
    return tables;
  }

  private static Optional<FeatureTable> read(Path file) {
    try {
      return Optional.ofNullable(JsonMapper.shared().readValue(file, FeatureTable.class))
          .filter(
              found ->
                  found.features() != null
                      && found.features().stream().allMatch(Features::isWhole));
    } catch (JacksonException damaged) {
      return Optional.empty();
    }
  }

  private static boolean isWhole(FeatureSupport one) {
    return one != null
        && Stream.of(one.feature(), one.target(), one.toolchain(), one.runner(), one.outcome())
            .allMatch(Objects::nonNull);
  }
}
