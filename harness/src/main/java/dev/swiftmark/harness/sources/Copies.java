package dev.swiftmark.harness.sources;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.SwiftText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Numbers the copies of a module. In a copy of Part, {@code __Part__} is its number. In any other
 * module, a line that holds it is repeated for each copy.
 */
record Copies(List<ModuleTable> tables) {
  private static final Pattern LINE = Pattern.compile("[^\r\n]+");

  /** To import a module is to import all its copies. */
  List<String> namesOf(List<String> imports) {
    return tables.stream()
        .filter(table -> imports.contains(table.name()))
        .flatMap(table -> table.names().stream())
        .toList();
  }

  /** The sources of the module of that name, which is one of the table's. */
  Sources number(Sources written, ModuleTable table, String name) {
    Map<String, Content> files = new HashMap<>(written.files());
    for (ModuleTable copied : tables.stream().filter(ModuleTable::isCopied).toList()) {
      List<String> numbers =
          (copied.name().equals(table.name()) ? List.of(name) : copied.names())
              .stream().map(each -> each.substring(copied.name().length())).toList();
      files.replaceAll((file, content) -> expand(content, "__" + copied.name() + "__", numbers));
    }
    return new Sources(files);
  }

  private static Content expand(Content content, String mark, List<String> numbers) {
    String text = content.text();
    if (!text.contains(mark)) return content;
    // A byte order mark is valid only at the very start.
    return Content.of(
        LINE.matcher(text.replaceFirst("^\uFEFF", ""))
            .replaceAll(line -> Matcher.quoteReplacement(repeat(line.group(), mark, numbers))));
  }

  private static String repeat(String line, String mark, List<String> numbers) {
    if (numbers.size() == 1 || !line.contains(mark)) return line.replace(mark, numbers.get(0));
    String code = SwiftText.withoutComment(line).stripTrailing();
    // On one line, so that every location in the file stays true.
    String separator = code.isBlank() || code.matches("(?s).*[,;]") ? " " : "; ";
    return numbers.stream().map(number -> code.replace(mark, number)).collect(joining(separator));
  }
}
