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
      String.join(
          "|",
          "(?:(?:nonatomic_)?(?:retain|release)|bridgeObject(?:Retain|Release))(?:_n)?",
          "(?:allocObject|allocBox|makeBoxUnique|releaseBox)(?:Typed)?",
          "allocError|errorRetain|errorRelease",
          "weak(?:LoadStrong|TakeStrong|Destroy)",
          "(?:nonatomic_)?unowned(?:RetainStrong(?:AndRelease)?|Release)");
  private static final Pattern DEFINITION =
      Pattern.compile(
          "define (?:(?:weak|linkonce)(?:_odr)? |internal |dso_local |hidden |protected )*([^@]+)"
              + " @swift_("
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

  /** The new definition is weak, since each library that owns its code has a runtime too. */
  private static String redefined(String definition) {
    return DEFINITION
        .matcher(COMDAT.matcher(definition).replaceFirst(""))
        .replaceFirst("declare $1 @swift_$2$3\ndefine weak $1 @swiftmark_real_$2$3$4{");
  }
}
