package dev.swiftmark.harness.jobs;

import dev.swiftmark.toolchains.base.ByteCount;
import dev.swiftmark.toolchains.base.Cache;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Environment;
import dev.swiftmark.toolchains.base.Lock;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** This process's hold on the cache, from its first plan to its end. Then the cache is trimmed. */
public final class CacheUse implements AutoCloseable {
  public static final String LIMIT = "SWIFTMARK_CACHE_LIMIT";

  private final Cache cache;
  private final Console console;
  private @Nullable Lock held;
  private long limit;

  CacheUse(Cache cache, Console console) {
    this.cache = cache;
    this.console = console;
  }

  public static long limit() {
    String given = Environment.get(LIMIT).orElse("10G");
    return ByteCount.parse(given)
        .orElseThrow(
            () ->
                new UserError(
                    LIMIT
                        + " is '"
                        + given
                        + "'. Write a whole number and a unit, such as 500M or 20G."));
  }

  synchronized void begin() throws IOException {
    if (held != null) return;
    limit = limit();
    held = cache.use(console);
  }

  @Override
  public synchronized void close() {
    if (held == null) return;
    try {
      held.close();
      cache.trim(limit);
    } catch (IOException failure) {
      console.say(
          "Cannot trim the cache: " + UserError.describe(failure) + ". Run: swiftmark cache clear");
    }
  }
}
