package dev.swiftmark.targets.run;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The records of sampler-watch.h, for one run.
 *
 * @param files empty unless the list is whole
 * @param disturbed whether the watch may be the cause, should the run have failed
 */
record FileWatch(Optional<List<Path>> files, boolean disturbed) {
  static final FileWatch NONE = new FileWatch(Optional.empty(), false);

  private static final String FILE = "read";
  private static final String SUMMARY = "watched";

  static boolean owns(Report report) {
    return report.kind().equals(FILE) || report.kind().equals(SUMMARY);
  }

  static FileWatch of(List<Report> reports) {
    return reports.stream()
        .filter(report -> report.kind().equals(SUMMARY))
        .reduce((earlier, later) -> later)
        .map(summary -> of(summary, reports))
        .orElse(NONE);
  }

  private static FileWatch of(Report summary, List<Report> reports) {
    boolean complete = summary.number(0) != 0;
    boolean disturbed = summary.number(1) != 0;
    long count = summary.number(2);
    List<Path> files =
        reports.stream()
            .filter(report -> report.kind().equals(FILE))
            .flatMap(report -> path(report.text()).stream())
            .sorted()
            .toList();
    return new FileWatch(
        complete && files.size() == count ? Optional.of(files) : Optional.empty(), disturbed);
  }

  /** Only a URI can give a path bytes that are not text. */
  private static Optional<Path> path(String escaped) {
    try {
      return Optional.of(Path.of(URI.create("file://" + escaped)));
    } catch (IllegalArgumentException garbled) {
      return Optional.empty();
    }
  }
}
