package dev.swiftmark.harness.inspect;

import dev.swiftmark.targets.build.Escapes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Assembly for x86, Arm, RISC-V or Wasm, in ELF's or Mach-O's manner. */
final class AssemblyText implements Dialect {
  private static final String LOCAL =
      "\\.?\\bL(?:BB|CPI|JTI|PC|loh|tmp|pcrel_hi|__unnamed_)[\\d_]+";
  private static final Pattern TOKENS =
      Span.tokens(
          "[\"_$.L]",
          "\"_?" + Names.MANGLED + "[^\"]*\"|(?<!\\w)_?" + Names.MANGLED,
          Span.NOTHING,
          LOCAL);

  /**
   * A string, or else a comment as its group. Arm's "#1" and ELF's "@function" are no comments, so
   * a space must follow the sign, except in the marks around inline assembly.
   */
  private static final Pattern STRING_OR_COMMENT =
      Pattern.compile(Span.QUOTED + "|(?<!\\S)((?:#+|@|;+|//)(?:\\s|$|(?:NO_)?APP$))");

  private static final Pattern SECTION =
      Pattern.compile("\\s*\\.(?:section\\s+\"?(\\S+)|(text|data|bss)\\b)");
  private static final Pattern FILE =
      Pattern.compile("\\s*\\.file\\s+(\\d+) (?:" + Span.QUOTED + " )?\"([^\"]*)\"");
  private static final Pattern LOCATION = Pattern.compile("\\s*\\.loc\\s+(\\d+) (\\d+)");
  private static final Pattern LABEL = Pattern.compile("(?:\"([^\"]+)\"|([^\\s\":]+)):");
  private static final Pattern FUNCTION_TYPE =
      Pattern.compile("\\s*\\.type\\s+\"?([^\"]+)\"?,[@%]function");
  private static final Pattern END = Pattern.compile("\\.?Lfunc_end\\d+:|\\s*\\.cfi_endproc");

  /** For debuggers, unwinders and the linker. */
  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          "\\.?L(?:tmp|func_begin|loh)\\d+:|\\s*\\.(?:cfi_\\w+|file|loh|type|size|globl|hidden"
              + "|protected|private_extern|weak\\w*|p2align|no_dead_strip|addrsig\\w*|fnstart|fnend"
              + "|cantunwind|save|setfp|pad|code|thumb_func|eabi_attribute)\\b");

  private static final Pattern CALL =
      Pattern.compile("\\s+(?:callq?|return_call|tail|j[a-z]{0,3}|b[a-z.]{0,5})\\s+\\*?(\\w+)");
  private static final Pattern INDIRECT_CALL =
      Pattern.compile("\\s+(?:callq?\\s+\\*|blx\\s+(?:r\\d|lr)|blr|jalr|\\w*call_indirect)");
  private static final Pattern INDIRECT_JUMP =
      Pattern.compile("\\s+(?:jmpq?\\s+\\*|bx\\s+r\\d|br\\s+x\\d|jr\\s)");

  @Override
  public List<Section> read(List<String> lines, Origins origins) {
    Sections sections = new Sections();
    Map<String, String> files = new HashMap<>();
    String section = "text";
    Line.Origin origin = null;
    boolean switching = false;
    String declared = "";
    for (String printed : lines) {
      String line = withoutComment(printed);
      if (line.isEmpty() && !printed.isBlank()) continue;
      Matcher start = SECTION.matcher(line);
      if (start.lookingAt()) section = start.group(start.start(1) < 0 ? 2 : 1);
      Matcher file = FILE.matcher(line);
      if (file.lookingAt()) files.put(file.group(1), Escapes.inAssembly(file.group(2)));
      Matcher type = FUNCTION_TYPE.matcher(line);
      if (type.lookingAt()) declared = type.group(1);
      Matcher label = LABEL.matcher(line);
      if (isCode(section) && label.lookingAt()) {
        String name = label.group(label.start(1) < 0 ? 2 : 1);
        // A private function's name looks like a local label's, and only its type tells them apart.
        if (name.equals(declared) || !name.matches("[.L\\d].*")) {
          sections.begin(name.replaceFirst("^\\.L", ""));
          origin = null;
        }
      }
      Matcher location = LOCATION.matcher(line);
      if (location.lookingAt()) {
        origin = origins.at(files.get(location.group(1)), location.group(2));
      } else if (END.matcher(line).lookingAt()) {
        if (sections.inFunction()) sections.end();
      } else if (sections.inFunction() && !BOOKKEEPING.matcher(line).lookingAt()) {
        // A switch jumps through a register too, after it has loaded its table's address.
        boolean jumps = INDIRECT_JUMP.matcher(line).lookingAt();
        sections.add(
            new Line(aligned(line), origin, jumps && switching ? null : cost(line, jumps)));
        switching = !jumps && (switching || (line.contains("LJTI") && line.startsWith("\t")));
      } else if (isData(section) && !BOOKKEEPING.matcher(line).lookingAt()) {
        sections.add(Line.plain(aligned(line)));
      }
    }
    return sections.all();
  }

  /** Only some compilers write comments, which can look like labels and can name any symbol. */
  private static String withoutComment(String line) {
    for (Matcher found = STRING_OR_COMMENT.matcher(line); found.find(); )
      if (found.start(1) >= 0) return line.substring(0, found.start()).stripTrailing();
    return line.stripTrailing();
  }

  private static boolean isCode(String section) {
    return section.equals("text") || section.startsWith(".text") || section.contains(",__text");
  }

  private static boolean isData(String section) {
    return !isCode(section) && !section.startsWith(".debug_") && !section.startsWith("__DWARF");
  }

  private static @Nullable Cost cost(String line, boolean jumpsIndirectly) {
    // Through the table of imports, a call only looks indirect.
    if ((jumpsIndirectly || INDIRECT_CALL.matcher(line).lookingAt()) && !line.contains("@GOTPCREL"))
      return Cost.INDIRECT;
    Matcher call = CALL.matcher(line);
    return call.lookingAt() ? RuntimeCalls.of(call.group(1)) : null;
  }

  /** With spaces for the tabs before and after the instruction's name. */
  private static String aligned(String line) {
    String[] columns = line.split("\t", 3);
    if (columns.length < 3 || !columns[0].isEmpty()) return line.replace("\t", "  ");
    String name = columns[1].strip();
    return "  " + name + " ".repeat(Math.max(1, 10 - name.length())) + columns[2];
  }

  @Override
  public List<Cost> costs() {
    return RuntimeCalls.COSTS;
  }

  @Override
  public Pattern tokens() {
    return TOKENS;
  }

  @Override
  public String withoutNoise(String line) {
    return line;
  }
}
