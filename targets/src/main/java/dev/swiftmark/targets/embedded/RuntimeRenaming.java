package dev.swiftmark.targets.embedded;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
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

  private RuntimeRenaming() {}

  // By lines, since the IR of a large program would not fit the heap.
  static void copy(Path from, Writer to) throws IOException {
    try (BufferedReader lines = Files.newBufferedReader(from)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        Matcher definition = DEFINITION.matcher(line);
        to.append(
                definition.matches()
                    ? definition.replaceFirst(
                        "declare $1 @swift_$2$3\ndefine $1 @swiftmark_real_$2$3$4{")
                    : line)
            .append('\n');
      }
    }
  }
}
