package dev.swiftmark.harness.sources.swiftsuite;

import dev.swiftmark.harness.sources.SourceFiles;
import dev.swiftmark.harness.sources.Tags;
import dev.swiftmark.targets.build.SwiftText;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tags that a checkout has: the cases of its {@code BenchmarkCategory}. */
record Categories(List<String> names) {
  private static final List<String> USUALLY_SKIPPED = List.of("skip", "unstable");
  private static final Pattern ENUM =
      Pattern.compile("\\benum\\s+BenchmarkCategory\\b[^{]*\\{([^{}]*)");
  private static final Pattern CASE = Pattern.compile("(?:\\bcase\\b|,)\\s*`?(\\w+)");

  static Categories of(Path root) throws IOException {
    String code = SwiftText.code(SourceFiles.content(root.resolve(SwiftSuite.TESTS_UTILS)).text());
    Matcher body = ENUM.matcher(code);
    return new Categories(
        CASE.matcher(body.find() ? body.group(1) : "")
            .results()
            .map(each -> each.group(1))
            .toList());
  }

  /**
   * Spells the tags as the checkout does. Its driver skips some unless it is told otherwise, or
   * benchmarks are chosen by name. A tag that is asked for is never skipped unasked.
   */
  Tags resolve(Tags asked, boolean areChosenByName) {
    List<String> required = spelt(asked.required());
    if (asked.skipped().isEmpty()
        && !areChosenByName
        && USUALLY_SKIPPED.stream().noneMatch(required::contains))
      return new Tags(required, USUALLY_SKIPPED);
    return new Tags(
        required,
        spelt(asked.skipped().stream().filter(tag -> !tag.equalsIgnoreCase(Tags.NONE)).toList()));
  }

  private List<String> spelt(List<String> tags) {
    return tags.stream()
        .filter(tag -> !tag.isBlank())
        .map(tag -> names.contains(tag) ? tag : UserError.pick("tag", tag, names, name -> name))
        .toList();
  }
}
