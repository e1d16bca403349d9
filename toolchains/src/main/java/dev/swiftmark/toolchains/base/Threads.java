package dev.swiftmark.toolchains.base;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Background work that never keeps the process alive. */
public final class Threads {
  public static final ExecutorService UNBOUNDED = Executors.newCachedThreadPool(Threads::daemon);

  private Threads() {}

  public static int cores() {
    return Runtime.getRuntime().availableProcessors();
  }

  public static ExecutorService pool(int size) {
    return Executors.newFixedThreadPool(size, Threads::daemon);
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work);
    thread.setDaemon(true);
    return thread;
  }

  /** Waits for the work, and throws what it threw. */
  public static <T> T await(Future<T> work) throws IOException {
    try {
      return work.get();
    } catch (InterruptedException interrupted) {
      throw new InterruptedIOException();
    } catch (ExecutionException failure) {
      if (failure.getCause() instanceof IOException cause) throw cause;
      if (failure.getCause() instanceof RuntimeException cause) throw cause;
      if (failure.getCause() instanceof Error cause) throw cause;
      throw new IllegalStateException(failure.getCause());
    }
  }

  /** Runs the jobs, so many at a time. The first to fail stops the rest before it is thrown. */
  public static <T> List<T> all(int width, List<? extends Callable<T>> jobs) throws IOException {
    ExecutorService pool = pool(width);
    CompletionService<T> finished = new ExecutorCompletionService<>(pool);
    try {
      List<Future<T>> futures = jobs.stream().map(finished::submit).toList();
      try {
        for (int i = 0; i < jobs.size(); i++) await(finished.take());
      } finally {
        pool.shutdownNow();
        pool.awaitTermination(1, TimeUnit.MINUTES);
      }
      List<T> results = new ArrayList<>();
      for (Future<T> future : futures) results.add(await(future));
      return results;
    } catch (InterruptedException interrupted) {
      throw new InterruptedIOException();
    }
  }

  public static void sleep(long milliseconds) throws InterruptedIOException {
    try {
      Thread.sleep(milliseconds);
    } catch (InterruptedException interrupted) {
      throw new InterruptedIOException();
    }
  }
}
