package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.results.Run;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;

/**
 * The runs that swiftmark.toml pins. Only a night without a stored outcome needs them.
 *
 * @param faults what fails such a night, since a baseline that is not used must not go unseen
 */
record Baselines(List<Run> pinned, List<String> faults) {
  static Baselines read(IOSupplier<List<Run>> pinned, Console console) throws IOException {
    try {
      return new Baselines(pinned.get(), List.of());
    } catch (UserError unreadable) {
      console.say("A baseline is not used: " + unreadable.getMessage());
      // The cause can name a folder of this machine, and the site is published.
      return new Baselines(
          List.of(),
          List.of("A `baseline` in swiftmark.toml cannot be read. Restore it, or pin another."));
    }
  }
}
