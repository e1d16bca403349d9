package dev.swiftmark.targets.valgrind;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** How many instructions each function executed in some stretch of a run. */
public record Executed(Map<String, Long> byFunction) {
  public static final Executed NOTHING = new Executed(Map.of());

  /** Valgrind's tools disagree on the last few instructions of a process, which are in _exit. */
  private static final Pattern NOT_THE_PROGRAMS =
      Pattern.compile("(__wrap_)?swiftmark_.*|__wrap_main|_[eE]xit");

  // These are the ways in which the same program, with the same input, can take another course.
  private static final Pattern TIME_OR_CHANCE =
      anyOf(
          "clock_gettime|gettimeofday|time|times|clock|swift_stdlib_random|getrandom|getentropy"
              + "|arc4random|getpid|gettid|gen_tempname");
  private static final Pattern OTHERS_AT_WORK =
      anyOf(
          "pthread_create|clone3?|v?fork|Fork|posix_spawnp?|socket|setitimer|alarm|timer_create"
              + "|getrusage|sysinfo");
  private static final Pattern OPENS_FILES = anyOf("open|openat");

  /** A C library has many names for one function. */
  private static Pattern anyOf(String names) {
    return Pattern.compile(
        "_*(GI_+)?(libc_)?(" + names + ")(64|_syscall|_buf|_uniform|_2_1)?(@.*)?");
  }

  public static Executed in(CostFile file) {
    return new Executed(file.byFunction());
  }

  /** Whether the function belongs to the measured program, and not to what measures it. */
  public static boolean isCounted(String function) {
    return !NOT_THE_PROGRAMS.matcher(function).matches();
  }

  public long total() {
    return byFunction.entrySet().stream()
        .filter(each -> isCounted(each.getKey()))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }

  public Executed plus(Executed more) {
    return merged(more, 1);
  }

  public Executed minus(Executed earlier) {
    return merged(earlier, -1);
  }

  private Executed merged(Executed other, int sign) {
    Map<String, Long> sums = new HashMap<>(byFunction);
    other.byFunction.forEach((function, count) -> sums.merge(function, sign * count, Long::sum));
    sums.values().removeIf(count -> count == 0);
    return new Executed(sums);
  }

  /** Whether it read a clock or a random source, or started a thread or a process. */
  public boolean canVary() {
    return readsTimeOrChance() || ran(OTHERS_AT_WORK);
  }

  boolean readsTimeOrChance() {
    return ran(TIME_OR_CHANCE);
  }

  /** A file, too, can be a random source. */
  public boolean opensFiles() {
    return ran(OPENS_FILES);
  }

  private boolean ran(Pattern functions) {
    return byFunction.keySet().stream().anyMatch(functions.asMatchPredicate());
  }

  /** What was counted of the loop of known length that instructions.c runs. */
  long spin() {
    return byFunction.getOrDefault("swiftmark_spin", 0L);
  }
}
