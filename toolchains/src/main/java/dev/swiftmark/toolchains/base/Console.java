package dev.swiftmark.toolchains.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** Progress and diagnostics: bars on a terminal, plain lines elsewhere. Results never come here. */
public record Console(PrintStream stream, boolean terminal, boolean verbose) {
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
    stream.println(Secrets.hide(line));
  }

  public void detail(Supplier<String> line) {
    if (verbose) say(line.get());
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
    long quietNanoseconds = Duration.ofSeconds(5).toNanos();
    AtomicLong done = new AtomicLong();
    long began = System.nanoTime();
    AtomicLong spoken = new AtomicLong(began);
    return amount -> {
      long soFar = done.addAndGet(amount);
      long last = spoken.get();
      long now = System.nanoTime();
      if (now - last > quietNanoseconds && spoken.compareAndSet(last, now)) {
        String left = timeLeft(Duration.ofNanos(now - began), soFar, total);
        say(task + ": " + soFar / unitSize + " of " + total / unitSize + unit + left);
      }
    };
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
