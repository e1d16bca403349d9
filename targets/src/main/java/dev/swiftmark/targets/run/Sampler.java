package dev.swiftmark.targets.run;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.Support;
import dev.swiftmark.targets.embedded.Guest;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Secrets;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Hardware;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.host.LocalHost;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Drives sampler.c, which starts programs and holds the stopwatch. */
public record Sampler(
    Host host, Path executable, Launcher launcher, Duration timeout, Terms terms) {

  private static final int LAST_LINES = 12;
  private static final Set<Integer> TRAP_SIGNALS = Set.of(4, 5);
  private static final int LONGEST_LINE = 300;

  public Sampler(Host host, Path executable, Launcher launcher, Duration timeout) {
    this(host, executable, launcher, timeout, Terms.USUAL);
  }

  /** Which output each run's {@code output} report is a hash of. No timed run may have one. */
  public enum Hashed {
    NOTHING,
    STDOUT,
    /** A board has one stream, which its emulator writes to as well. */
    CONSOLE
  }

  /**
   * What each run gets, and what is asked of it.
   *
   * @param input a file on the host, or null for empty input
   * @param statuses those that mean success, of which at most one is not 0
   * @param secrets what a failure's reason must not quote
   */
  public record Terms(
      @Nullable Path input, Set<Integer> statuses, Hashed hashed, Collection<String> secrets) {
    static final Terms USUAL = new Terms(null, Set.of(0), Hashed.NOTHING, List.of());

    private List<String> options() {
      return Command.of()
          .withEach("-i", Stream.ofNullable(input).toList())
          .withEach("-s", statuses.stream().filter(status -> status != 0).toList())
          .with(
              hashed == Hashed.NOTHING
                  ? List.of()
                  : List.of("-o", hashed.name().toLowerCase(Locale.ROOT)))
          .words();
    }
  }

  /**
   * How often to run a program.
   *
   * @param warmups how many runs come first and are discarded
   * @param freshCopy whether the runs share a new copy of the program
   * @param occasion completes "It crashed ...", such as "in fork 2"
   * @param watchesFiles whether its one run gives {@link Execution#filesRead}
   */
  public record Batch(
      int warmups,
      int runs,
      boolean pinned,
      boolean freshCopy,
      String occasion,
      boolean watchesFiles) {
    public Batch {
      if (watchesFiles && warmups + runs != 1)
        throw new IllegalArgumentException("only a single run can be watched");
    }

    public Batch(int warmups, int runs, boolean pinned, boolean freshCopy, String occasion) {
      this(warmups, runs, pinned, freshCopy, occasion, false);
    }

    public static Batch once(String occasion) {
      return new Batch(0, 1, false, false, occasion);
    }

    /** One run that says which files it read. The watch slows it, so its times are no samples. */
    public static Batch watchingFiles(String occasion) {
      return new Batch(0, 1, false, false, occasion, true);
    }

    /** What is left of a failure's reason is the same whenever the program fails in that way. */
    public String withoutOccasion(String reason) {
      return reason.replaceFirst(Pattern.quote(occasion) + "(, \\S+ launch \\d+)?", "");
    }

    private Batch unwatched() {
      return new Batch(warmups, runs, pinned, freshCopy, occasion);
    }
  }

  public static Step step(Recipe recipe, Launcher launcher) {
    List<String> flags = Command.of(recipe.samplerFlags(), launcher.samplerFlags()).words();
    return step(recipe.compilation().toolchain(), flags);
  }

  /** With no flags, it is for the toolchain's own host. */
  public static Step step(Toolchain toolchain, List<String> flags) {
    return Step.of(toolchain, "Compiling swiftmark's sampler", "sampler")
        .files(
            Support.files(
                "sampler.c", "sampler-linux.h", "sampler-watch.h", "sampler-darwin.h", "support.h"))
        .run(toolchain.clang(flags, "-O1", "sampler.c", "-o", "sampler"))
        .build();
  }

  /** A full disk, a quota or a limit on a file's size is no failure of the program's. */
  private static void requireRoomForTheCopy(Completed sampled) throws IOException {

    if (!sampled.succeeded()
        && sampled.stderr().startsWith("cannot copy ")
        && UserError.lackOfRoomIn(sampled.stderr()).isPresent())
      throw new IOException(sampled.complaint());
  }

  /** Throws {@link NotMeasured} if any run fails: good samples beside a crash are no result. */
  public List<Execution> run(Command program, Batch batch) throws IOException {
    int total = batch.warmups() + batch.runs();
    // The program sees only its file's name, since the length of a path changes what it allocates.
    Path name = Path.of(program.words().get(0)).getFileName();
    boolean both = launcher.engine().filter(Launcher.Engine::bothStreams).isPresent();
    // Behind an engine, the file that starts is the engine's.
    boolean fresh = batch.freshCopy() && launcher.engine().isEmpty();
    Command sampler =
        Command.of(executable, terms.options(), timeout.toMillis(), memoryLimit(), total)
            .with(
                batch.pinned() ? "pin" : "free",
                fresh ? "fresh" : "same",
                both ? "both" : "stderr",
                batch.watchesFiles() ? "watch" : "plain",
                name,
                program.words());
    Completed sampled =
        host.run(
            program.withWords(sampler.words()).within(timeout.multipliedBy(total).plusMinutes(1)));
    // A sandbox can end the sampler for trying to watch. Any other cause shows again without it.
    if (!sampled.succeeded() && batch.watchesFiles()) return run(program, batch.unwatched());
    // The file is there, so what is absent is the loader that it names.
    if (!sampled.succeeded()
        && sampled.stderr().matches("(?s)cannot start .*: No such file.*")
        && launcher.engine().isEmpty())
      throw new NotMeasured(
          Status.UNSUPPORTED,
          "It needs glibc, which is not where it runs. Use an image that has it, or --target"
              + " linux-static.");
    if (host instanceof LocalHost) requireRoomForTheCopy(sampled);
    if (!sampled.succeeded())
      throw new NotMeasured(Status.FAILED, "The sampler failed: " + sampled.complaint());

    List<Execution> executions = new ArrayList<>();
    List<Report> reports = new ArrayList<>();
    for (Report report :
        sampled.stdout().lines().flatMap(line -> Report.parse(line).stream()).toList()) {
      if (!report.kind().equals(Exit.KIND)) {
        reports.add(report);
        continue;
      }
      Exit exit = Exit.of(report);
      FileWatch watch = batch.watchesFiles() ? FileWatch.of(reports) : FileWatch.NONE;
      // Only a run without the watch can tell whether the failure is the program's own.
      if (watch.disturbed() && !exit.endedWith(terms.statuses()))
        return run(program, batch.unwatched());
      reports.removeIf(FileWatch::owns);
      check(
          exit,
          reports,
          when(executions.size(), batch) + Phase.atTheEndOf(reports),
          sampled.stderr());
      executions.add(
          new Execution(
              List.of(exit.start(), exit.startTimeOfDay()),
              exit.wall(),
              exit.cpu(),
              exit.pageFaults(),
              exit.peakRss(),
              exit.alone(),
              List.copyOf(reports),
              watch.files()));
      reports.clear();
    }
    if (executions.size() != total)
      throw new NotMeasured(Status.FAILED, "The sampler's output was cut short.");
    return executions.subList(batch.warmups(), total);
  }

  private static String when(int index, Batch batch) {
    if (batch.warmups() + batch.runs() == 1) return batch.occasion();
    if (index < batch.warmups()) return batch.occasion() + ", warm-up launch " + (index + 1);
    return batch.occasion() + ", measured launch " + (index - batch.warmups() + 1);
  }

  private int memoryLimit() {
    return launcher.engine().map(Launcher.Engine::memoryLimitMib).orElse(0);
  }

  private void check(Exit exit, List<Report> reports, String when, String stderr) {
    for (Report report : reports)
      if (report.kind().equals("failed"))
        throw new NotMeasured(Status.FAILED, Secrets.hide(report.text(), terms.secrets()));
    if (exit.ending() == Exit.Ending.TIMED_OUT) {
      String limit = BigDecimal.valueOf(timeout.toMillis(), 3).stripTrailingZeros().toPlainString();
      throw new NotMeasured(
          Status.TIMEOUT,
          "It was still running after "
              + limit
              + " s "
              + when
              + ". Raise --timeout if it needs longer."
              + tail(stderr));
    }
    ending(exit, reports, stderr)
        .ifPresent(
            how -> {
              String reason = "It " + how + " " + when + "." + tail(stderr);
              throw isTrap(exit, reports, stderr)
                  ? new NotMeasured.Trapped(reason, Secrets.hide(stderr, terms.secrets()))
                  : new NotMeasured(Status.FAILED, reason);
            });
  }

  private boolean isTrap(Exit exit, List<Report> reports, String stderr) {
    return launcher
        .fault(reports, stderr)
        .map(fault -> fault.startsWith(Guest.TRAP))
        .orElse(TRAP_SIGNALS.contains(exit.signal()));
  }

  /** Empty if the run succeeded. */
  private Optional<String> ending(Exit exit, List<Report> reports, String stderr) {
    if (exit.ending() == Exit.Ending.TOO_LARGE)
      return Optional.of(
          "ended with a stack overflow, which grew the runtime past " + memoryLimit() + " MiB,");
    boolean clean = exit.endedWith(terms.statuses());
    boolean reportedItsEnd = reports.stream().anyMatch(report -> report.kind().equals("end"));
    Optional<String> fault =
        exit.endedWith(Set.of(0)) || reportedItsEnd
            ? Optional.empty()
            : launcher.fault(reports, stderr);
    if (fault.isPresent()) return Optional.of("ended with " + fault.get());
    if (exit.signal() != 0) return Optional.of("crashed with " + signal(exit.signal()));
    int expected = Collections.max(terms.statuses());
    if (!clean)
      return Optional.of(
          "exited with status "
              + exit.status()
              + (expected == 0 ? "" : ", and not the expected " + expected + ","));
    return launcher.engine().isEmpty() || reportedItsEnd
        ? Optional.empty()
        : Optional.of(
            "never reported its end, although its runner exited with " + exit.status() + ",");
  }

  private static String signal(int number) {
    String name =
        switch (number) {
          case 4 -> "SIGILL, as a Swift trap does";
          case 5 -> "SIGTRAP, as a Swift trap does";
          case 6 -> "SIGABRT";
          case 7, 10 -> (number == 10) == Hardware.IS_MAC ? "SIGBUS" : "";
          case 8 -> "SIGFPE";
          case 9 -> "SIGKILL, as when memory runs out";
          case 11 -> "SIGSEGV, a bad address or a stack overflow";
          case 13 -> "SIGPIPE";
          case 15 -> "SIGTERM";
          default -> "";
        };
    return "signal " + number + (name.isEmpty() ? "" : " (" + name + ")");
  }

  private String tail(String stderr) {
    // Stack traces without symbols would only push the message out of sight, and QEMU always has no
    // peer. A frame of the program itself names no library.
    String noise =
        "Current stack trace:|\\d+ +(\\S+ +)?0x\\p{XDigit}{16}.*|\\s*\\d+: wasm function.*|\\s+at"
            + " .*\\[\\d+\\]:0x.*|.*warning: nic .* has no peer";
    List<String> lines =
        Secrets.hide(stderr, terms.secrets())
            .lines()
            .filter(line -> !line.isBlank() && !line.matches(noise))
            .map(line -> line.substring(Math.max(0, line.length() - LONGEST_LINE)))
            .toList();
    if (lines.isEmpty()) return "";
    return " The last of its standard error:\n"
        + String.join("\n", lines.subList(Math.max(0, lines.size() - LAST_LINES), lines.size()));
  }
}
