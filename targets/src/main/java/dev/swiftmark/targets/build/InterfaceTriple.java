package dev.swiftmark.targets.build;

import dev.swiftmark.toolchains.Toolchain;
import java.nio.file.Files;
import java.util.List;

/**
 * An interface names the triple that it was written for, and its reader looks for the standard
 * library under that very name. Vendors spell one system differently: Debian's Linux is {@code
 * x86_64-pc-linux-gnu}, and swift.org's is {@code x86_64-unknown-linux-gnu}.
 */
final class InterfaceTriple {
  private InterfaceTriple() {}

  /** Has the step give the module's interfaces the reader's spelling. */
  static void adapt(Step.Builder step, SwiftModule module, Toolchain writer, Toolchain reader) {
    String written = writer.identity().triple();
    String wanted = reader.identity().triple();
    if (written.equals(wanted) || !withoutVendor(written).equals(withoutVendor(wanted))) return;
    step.dependingOn(wanted);
    for (String extension : List.of(".swiftinterface", ".private.swiftinterface")) {
      step.edit(
          new Step.Edit(
              module.name() + extension,
              List.of(InterfaceTriple.class),
              (from, to) ->
                  to.write(
                      Files.readString(from).replace("-target " + written, "-target " + wanted))));
    }
  }

  private static String withoutVendor(String triple) {
    return triple.replaceFirst("-[^-]*", "");
  }
}
