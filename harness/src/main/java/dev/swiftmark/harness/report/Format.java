package dev.swiftmark.harness.report;

import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.UserError;
import java.util.List;
import java.util.Locale;

/** Every way to print a run. */
public enum Format {
  TEXT,
  JMH,
  JSON,
  JMH_JSON,
  CSV,
  MARKDOWN,
  BMF,
  GITHUB_BENCHMARK;

  public static Format named(String name) {
    return UserError.pick("format", name, List.of(values()), Format::id);
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public boolean isForPeople() {
    return this == TEXT || this == JMH || this == MARKDOWN;
  }

  public String render(Run run) {
    return render(run, Paint.NONE);
  }

  public String render(Run run, Paint paint) {
    return switch (this) {
      case TEXT -> TextReport.render(run, paint);
      case JMH -> JmhReport.render(run);
      case JSON -> RunFiles.toJson(run);
      case JMH_JSON -> JmhJson.render(run);
      case CSV -> Exports.csv(run);
      case MARKDOWN -> MarkdownReport.render(run);
      case BMF -> Exports.bmf(run);
      case GITHUB_BENCHMARK -> Exports.githubBenchmark(run);
    };
  }
}
