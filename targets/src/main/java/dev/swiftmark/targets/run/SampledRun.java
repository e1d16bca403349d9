package dev.swiftmark.targets.run;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What profile.c reports of one process.
 *
 * @param threads more than 1 if more than one thread was sampled
 * @param waited for how many nanoseconds its threads were seen to wait
 */
public record SampledRun(List<Sample> samples, long threads, long waited) {
  /**
   * A place in the code, which is the same in every launch.
   *
   * @param file its path where the program ran, or {@link #EXECUTABLE}
   * @param offset its address as the file was linked
   * @param symbol the name that the process found for it, or empty
   * @param isOfACall whether it is a caller's, and not where the thread was
   */
  public record Address(String file, long offset, String symbol, boolean isOfACall) {
    public static final String EXECUTABLE = "";

    private static final Address UNKNOWN = new Address("no file", 0, "", false);
  }

  /** A thread's stack, from the outermost call, and the processor time that it stands for. */
  public record Sample(List<Address> stack, long nanoseconds) {}

  public static SampledRun of(Execution execution) {
    for (Report refusal : execution.all("unsampled"))
      throw new NotMeasured(Status.UNSUPPORTED, refusal.text());
    if (execution.all("profiled").isEmpty())
      throw new NotMeasured(
          Status.UNSUPPORTED,
          "It ended without reporting its samples, as after _exit or exec. End it with exit.");
    Report end = execution.all("profiled").get(0);
    List<Long> numbers =
        execution.all("stacks").stream().flatMap(each -> each.numbers().stream()).toList();
    if (numbers.size() != end.number(0)) throw garbled();
    Layout layout = new Layout(execution);
    List<Sample> samples = new ArrayList<>();
    for (int at = 0; at < numbers.size(); ) {
      long depth = numbers.get(at);
      if (depth < 1 || depth > numbers.size() - at - 2 || numbers.get(at + 1) < 0) throw garbled();
      List<Address> stack = new ArrayList<>();
      for (int i = (int) depth; i > 0; i--) stack.add(layout.find(numbers.get(at + 1 + i), i > 1));
      samples.add(new Sample(stack, numbers.get(at + 1)));
      at += (int) depth + 2;
    }
    return new SampledRun(samples, end.number(1), end.number(2));
  }

  public long nanoseconds() {
    return samples.stream().mapToLong(Sample::nanoseconds).sum();
  }

  private static NotMeasured garbled() {
    return new NotMeasured(
        Status.FAILED,
        "Its samples are garbled, as when a program writes to a descriptor that it did not open.");
  }

  /** Where one process had its files. */
  private static final class Layout {
    private final NavigableMap<Long, Report> objects = new TreeMap<>();
    private final Map<Long, String> symbols = new HashMap<>();

    Layout(Execution execution) {
      execution.all("object").forEach(each -> objects.put(each.number(0), each));
      execution.all("symbol").forEach(each -> symbols.put(each.number(0), each.text()));
    }

    Address find(long address, boolean isOfACall) {
      Map.Entry<Long, Report> below = objects.floorEntry(address);
      if (below == null || address >= below.getValue().number(1)) return Address.UNKNOWN;
      Report object = below.getValue();
      return new Address(
          object.text(), address - object.number(2), symbols.getOrDefault(address, ""), isOfACall);
    }
  }
}
