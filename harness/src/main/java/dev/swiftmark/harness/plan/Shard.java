package dev.swiftmark.harness.plan;

import dev.swiftmark.toolchains.base.UserError;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of several parts of a run, counted from 1. */
public record Shard(int number, int of) {
  private static final int MOST = 1000;

  public static Shard parse(String text) {
    Matcher parts = Pattern.compile("(\\d{1,9}) ?/ ?(\\d{1,9})").matcher(text.strip());
    if (parts.matches()) {
      Shard shard = new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
      if (shard.number >= 1 && shard.number <= shard.of && shard.of <= MOST) return shard;
    }
    throw new UserError(
        "'%s' is no shard. Write K/N, such as 1/4, with K from 1 to N and N up to %d."
            .formatted(text, MOST));
  }

  /** Sorts the groups and deals them out in turn, so that every machine decides alike. */
  public <T> List<T> select(List<T> items, Function<T, String> group) {
    List<String> groups = items.stream().map(group).distinct().sorted().toList();
    return items.stream()
        .filter(item -> Collections.binarySearch(groups, group.apply(item)) % of == number - 1)
        .toList();
  }

  @Override
  public String toString() {
    return number + "/" + of;
  }
}
