package dev.swiftmark.toolchains.base;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;

/** Does each piece of work once, whichever thread asks first. A failure is remembered too. */
public final class Once<K, V> {
  private final Map<K, Future<V>> done = new ConcurrentHashMap<>();

  /** Whether anyone has asked for it. */
  public boolean has(K key) {
    return done.containsKey(key);
  }

  public V get(K key, Callable<V> work) throws IOException {
    return Threads.await(done.computeIfAbsent(key, unused -> Threads.UNBOUNDED.submit(work)));
  }
}
