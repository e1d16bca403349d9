package dev.swiftmark.harness.explain;

import static java.util.regex.Pattern.quote;

import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.targets.build.SwiftText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;

/**
 * Finds the line that uses a macro. Line tables place its code in a file that does not exist, and
 * only that file's name says where it came from.
 */
final class MacroUses {
  private static final Pattern PRIVATE = Pattern.compile("\\(in _\\w+\\)| in _\\w+|[()]");
  private static final Pattern FREESTANDING =
      Pattern.compile("in module (\\S+) file (.+?) line (\\d{1,9}) column");
  private static final Pattern ATTACHED =
      Pattern.compile(
          "macro @(\\S+) expansion #\\d+ of (\\S+) in (?:extension in"
              + " (\\w+):)?([^\\s.]+)\\.?(\\S*)");
  private static final String DECLARES =
      "\\b(?:class|struct|enum|actor|extension|protocol|var|let|func|case|typealias)\\s+(?:\\w+\\.)*";
  private static final Pattern ANY_DECLARATION = Pattern.compile(DECLARES + "\\w|[{}]");

  record Use(String file, int line) {}

  private final Program program;
  private final Map<String, List<String>> codeByFile = new HashMap<>();

  MacroUses(Program program) {
    this.program = program;
  }

  /** It takes the demangled name, and is empty for an expansion in code that is not the user's. */
  Optional<Use> of(String expansion) {
    Matcher placed = FREESTANDING.matcher(expansion);
    if (placed.find()) {
      int line = Integer.parseInt(placed.group(3));
      return filesOf(placed.group(1)).stream()
          .filter(file -> FilenameUtils.getName(file).equals(placed.group(2)))
          .filter(file -> line > 0 && line <= code(file).size())
          .findFirst()
          .map(file -> new Use(file, line));
    }
    Matcher attached = ATTACHED.matcher(PRIVATE.matcher(expansion).replaceAll(""));
    if (!attached.find()) return Optional.empty();
    List<String> names = new ArrayList<>();
    if (!attached.group(5).isEmpty()) names.addAll(List.of(attached.group(5).split("\\.", -1)));
    names.add(attached.group(2));
    List<String> files = filesOf(attached.group(attached.group(3) == null ? 4 : 3));
    // A declaration that another macro made is not in the source, but what encloses it is.
    for (int depth = names.size(); depth > 0; depth--) {
      Optional<Use> use = declarationOf(names.subList(0, depth), attached.group(1), files);
      if (use.isPresent()) return use;
    }
    return Optional.empty();
  }

  /** One that bears the attribute is preferred. Another macro can have added it to the others. */
  private Optional<Use> declarationOf(List<String> names, String macro, List<String> files) {
    Pattern attribute = Pattern.compile("@(?:\\w+\\.)?" + quote(macro) + "\\b");
    List<Use> bare = new ArrayList<>();
    for (String file : files) {
      List<String> lines = code(file);
      int start = 0;
      for (String name : names)
        start = declaring(name, lines, start).findFirst().orElse(lines.size());
      for (int found : declaring(names.get(names.size() - 1), lines, start).toArray()) {
        bare.add(new Use(file, found + 1));
        for (int at = found; at >= 0; at--) {
          if (at < found && ANY_DECLARATION.matcher(lines.get(at)).find()) break;
          if (attribute.matcher(lines.get(at)).find()) return Optional.of(new Use(file, at + 1));
        }
        // A member of that name further on is more likely another type's.
        if (names.size() > 1) break;
      }
    }
    return bare.stream().findFirst();
  }

  private static IntStream declaring(String name, List<String> lines, int from) {
    Pattern declaration = Pattern.compile(DECLARES + "`?" + quote(name) + "(?!\\w)");
    return IntStream.range(from, lines.size())
        .filter(at -> declaration.matcher(lines.get(at)).find());
  }

  /** A package's executable keeps its own name in symbols, and is the main module to us. */
  private List<String> filesOf(String name) {
    SwiftModule module =
        program.modules().stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElse(program.main());
    return module.sources().named(".swift").stream()
        .filter(program.sources().named(".swift")::contains)
        .toList();
  }

  private List<String> code(String file) {
    return codeByFile.computeIfAbsent(
        file, unused -> SwiftText.code(program.sources().text(file)).lines().toList());
  }
}
