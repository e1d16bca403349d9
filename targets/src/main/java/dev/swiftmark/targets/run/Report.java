package dev.swiftmark.targets.run;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A line from the sampler or the measured program: {@code KIND NUMBER...<tab>TEXT}, in hexadecimal.
 */
public record Report(String kind, List<Long> numbers, String text) {
  /** Empty for a line that is not one, as when a program has written into the channel. */
  static Optional<Report> parse(String line) {
    int tab = line.indexOf('\t');
    if (tab < 0) return Optional.empty();
    String[] fields = line.substring(0, tab).split(" ", -1);
    List<Long> numbers = new ArrayList<>();
    try {
      for (int i = 1; i < fields.length; i++) numbers.add(Long.parseLong(fields[i], 16));
    } catch (NumberFormatException garbled) {
      return Optional.empty();
    }
    return Optional.of(new Report(fields[0], numbers, line.substring(tab + 1)));
  }

  public long number(int index) {
    if (index >= numbers.size())
      throw new NotMeasured(
          Status.FAILED,
          "Its '%s' report is cut short, as when a program writes to a descriptor that it did not open."
              .formatted(kind));
    return numbers.get(index);
  }
}
