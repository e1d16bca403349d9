package dev.swiftmark.harness.dashboard;

import dev.swiftmark.toolchains.base.Console;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Names the files that are not shown, on the console and in the site. */
final class LeftOutFiles {
  private final Console console;
  private final List<String> reasons = new ArrayList<>();

  LeftOutFiles(Console console) {
    this.console = console;
  }

  void add(Path file, String why) {
    console.say("Left out: " + why);
    // The site is published, and the folders of this machine are not.
    reasons.add(why.replace(file.toString(), file.getFileName().toString()));
  }

  List<String> reasons() {
    return reasons;
  }
}
