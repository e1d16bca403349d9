package dev.swiftmark.targets.embedded;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * Renames the runtime's definitions in the IR, so that counter-embedded.c can supply the old names.
 * LLVM cannot inline what it cannot see, yet Swift's ARC passes still know the calls by name.
 */
final class RuntimeRenaming {
  private static final String FUNCTIONS =
      "(?:retain|release|bridgeObjectRetain|bridgeObjectRelease)(?:_n)?|allocObject";
  private static final Pattern DEFINITION =
      Pattern.compile(
          "define [a-z_ ]*?((?:noalias )?(?:ptr|void)) @swift_("
              + FUNCTIONS
              + ")(\\(.*\\) .*?)(!dbg !\\d+ )?\\{");
  private static final Pattern CALLEE = Pattern.compile("@swift_(" + FUNCTIONS + ")\\(");
  // On Wasm a weak definition is in a group of its own name, which the new name would not find.
  private static final Pattern COMDAT = Pattern.compile(" comdat(?:\\(\\S+\\))?(?= )");

  private RuntimeRenaming() {}

  // By lines, since the IR of a large program would not fit the heap.
  static void copy(Path from, Writer to) throws IOException {
    try (BufferedReader lines = Files.newBufferedReader(from)) {
      boolean inRuntime = false;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (DEFINITION.matcher(line).matches()) {
          inRuntime = true;
          to.append(redefined(line));
        } else {
          // One operation counts once, even where the runtime passes it on to another function.
          to.append(inRuntime ? CALLEE.matcher(line).replaceAll("@swiftmark_real_$1(") : line);
          if (line.equals("}")) inRuntime = false;
        }
        to.append('\n');
      }
    }
  }

  private static String redefined(String definition) {
    return DEFINITION
        .matcher(COMDAT.matcher(definition).replaceFirst(""))
        .replaceFirst("declare $1 @swift_$2$3\ndefine $1 @swiftmark_real_$2$3$4{");
  }
}
