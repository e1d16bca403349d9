package dev.swiftmark.harness.sources.swiftpm;

import dev.swiftmark.toolchains.base.Console;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What one command tells the user while it plans packages, for any number of sides and targets. */
public final class Notices {
  private final Console console;
  private final Set<String> subjects = ConcurrentHashMap.newKeySet();

  public Notices(Console console) {
    this.console = console;
  }

  void say(String line) {
    console.say(line);
  }

  void sayOnce(String subject, String line) {
    if (subjects.add(subject)) say(line);
  }
}
