package dev.swiftmark.toolchains.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** Progress and diagnostics: bars on a terminal, plain lines elsewhere. Results never come here. */
public record Console(
    PrintStream stream, boolean terminal, boolean verbose, UnaryOperator<String> layout) {
  private static final Duration FIRST_SILENCE = Duration.ofSeconds(5);
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(5);

  /** It leaves its lines as they are. */
  public Console(PrintStream stream, boolean terminal, boolean verbose) {
    this(stream, terminal, verbose, line -> line);
  }

  /** Work of a known extent. */
  public interface Progress extends AutoCloseable {
    void advance(long amount);

    @Override
    default void close() {}
  }

  public static Console silent() {
    return new Console(
        new PrintStream(OutputStream.nullOutputStream(), false, UTF_8), false, false);
  }

  public void say(String line) {
    stream.println(layout.apply(Secrets.hide(line)));
  }

  /** It is printed whole, since a command must stay ready to paste. */
  public void detail(Supplier<String> line) {
    if (verbose) stream.println(Secrets.hide(line.get()));
  }

  public Progress bytes(String task, long total) {
    return progress(task, total, " MB", 1_000_000);
  }

  public Progress items(String task, long total) {
    return progress(task, total, "", 1);
  }

  private Progress progress(String task, long total, String unit, long unitSize) {
    return terminal && !verbose
        ? bar(task, total, unit, unitSize)
        : lines(task, total, unit, unitSize);
  }

  private Progress lines(String task, long total, String unit, long unitSize) {
    AtomicLong done = new AtomicLong();
    long began = System.nanoTime();
    AtomicLong spoken = new AtomicLong(began);
    return amount -> {
      long soFar = done.addAndGet(amount);
      long last = spoken.get();
      long now = System.nanoTime();
      if (soFar < total
          && now - last > silenceAfter(Duration.ofNanos(last - began)).toNanos()
          && spoken.compareAndSet(last, now)) {
        String left = timeLeft(Duration.ofNanos(now - began), soFar, total);
        say(task + ": " + soFar / unitSize + " of " + total / unitSize + unit + left);
      }
    };
  }

  /** Lines come ever more seldom, so that long work does not bury its results. */
  static Duration silenceAfter(Duration spent) {
    Duration silence = FIRST_SILENCE.plus(spent.multipliedBy(2));
    return silence.compareTo(LONGEST_SILENCE) < 0 ? silence : LONGEST_SILENCE;
  }

  /** The end of a progress line. It assumes that the rest goes at the pace so far. */
  static String timeLeft(Duration spent, long done, long total) {
    if (done <= 0 || done >= total) return "";
    long seconds =
        (long) Math.ceil(spent.toMillis() / 1000.0 * (double) (total - done) / (double) done);
    long minutes = (seconds + 30) / 60;
    if (seconds < 90) return ", about " + seconds + " s left";
    if (minutes < 90) return ", about " + minutes + " min left";
    return ", about " + minutes / 60 + " h " + minutes % 60 + " min left";
  }

  private Progress bar(String task, long total, String unit, long unitSize) {
    ProgressBar bar =
        new ProgressBarBuilder()
            .setTaskName(task)
            .setInitialMax(total)
            .setUnit(unit, unitSize)
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis(500)
            .setConsumer(new ConsoleProgressBarConsumer(stream, 79))
            .continuousUpdate()
            .clearDisplayOnFinish()
            .build();
    return new Progress() {
      @Override
      public void advance(long amount) {
        bar.stepBy(amount);
      }

      @Override
      public void close() {
        bar.close();
      }
    };
  }
}
