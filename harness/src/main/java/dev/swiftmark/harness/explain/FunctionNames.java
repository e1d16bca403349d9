package dev.swiftmark.harness.explain;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.targets.binary.Symbols;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The readable names of the functions in a profile, by their symbols. */
final class FunctionNames {
  /** These are the loader's stubs, and what leads up to main or to a thread's own start. */
  private static final Pattern HIDDEN =
      Pattern.compile(
          ".* \\[PLT]|_?start|_*libc_start_(call_)?main.*|\\(below main\\)|_*clone3?|start_thread"
              + "|thread_start|_pthread_start");

  private record Names(String brief, String full) {}

  private final Toolchain toolchain;
  private final Host host;
  private final Map<String, Names> names = new HashMap<>();

  FunctionNames(Toolchain toolchain, Host host) {
    this.toolchain = toolchain;
    this.host = host;
  }

  static boolean isHidden(String symbol) {
    return HIDDEN.matcher(symbol).matches();
  }

  /** An address would differ from one build to the next. */
  static String ofUnnamedCodeIn(String file) {
    return "(unnamed code in " + file + ")";
  }

  /** Demangles them at once, since that takes a process. */
  void learn(Collection<String> wanted) throws IOException {
    List<String> symbols =
        wanted.stream().filter(each -> !names.containsKey(each)).distinct().sorted().toList();
    List<String> full = Symbols.demangle(symbols, toolchain, host);
    List<String> brief = Symbols.demangleBriefly(symbols, toolchain);
    for (int i = 0; i < symbols.size(); i++) {
      boolean isSwift = symbols.get(i).startsWith("$");
      names.put(
          symbols.get(i),
          new Names(isSwift ? brief.get(i) : withoutTypes(full.get(i)), full.get(i)));
    }
  }

  String brief(String symbol) {
    return requireNonNull(names.get(symbol)).brief();
  }

  String full(String symbol) {
    return requireNonNull(names.get(symbol)).full();
  }

  /** A name from C++ can fill a screen, and one from glibc has a version. */
  private static String withoutTypes(String name) {
    String plain = name.replace("(anonymous namespace)::", "").replaceFirst("@.*", "");
    for (String longer = ""; !longer.equals(plain); ) {
      longer = plain;
      plain = plain.replaceAll("<[^<>]*>|\\([^()]*\\)( const)?", "");
    }
    return plain.replaceFirst("^(?!operator ).*? (?=\\S+::)", "");
  }
}
