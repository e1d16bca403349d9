package dev.swiftmark.targets.build;

import dev.swiftmark.toolchains.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * One module of a program.
 *
 * @param sources by their paths within the whole program
 * @param compilers empty for the one being measured; else the first that is another builds it
 */
public record SwiftModule(
    String name,
    Sources sources,
    List<String> imports,
    Linking linking,
    Set<Trait> traits,
    Flags flags,
    List<Selector> compilers) {
  public static final String MAIN = "main";

  public enum Linking {
    /** Into the executable. */
    STATIC,
    /** Into a dynamic library of its own. */
    DYNAMIC,
    /** Into the one dynamic library that all merged modules share. */
    MERGED
  }

  public enum Trait {
    WHOLE_MODULE,
    /** Though optimized whole, it has an object for each file, so a linker can drop unused ones. */
    SPLIT,
    /**
     * SwiftPM builds it with debug information, which gives every function an entry for unwinding.
     */
    AS_IF_DEBUGGABLE,
    /** Its own flags are only defaults, which the user's override. */
    LOOSE,
    /** It is an executable's module that another imports, so it can hold top-level code. */
    IMPORTED_EXECUTABLE,
    EVOLUTION,
    /** It has a textual interface, which a compiler other than its own can read. */
    INTERFACE,
    /** SwiftPM fetched it, so its work is charged to the lines that call it. */
    DEPENDENCY,
    /** A clean build finds it ready. */
    PREBUILT,
    /** It is our {@link BenchmarkModule}, which makes the program a suite. */
    RUNS_A_SUITE
  }

  static SwiftModule alone(Sources sources) {
    Set<Trait> traits = sources.named(".swift").size() > 1 ? Set.of(Trait.WHOLE_MODULE) : Set.of();
    return new SwiftModule(MAIN, sources, List.of(), Linking.STATIC, traits, Flags.NONE, List.of());
  }

  public boolean isMain() {
    return name.equals(MAIN);
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** Whether each file becomes an object of its own. */
  public boolean isPerFile() {
    return !has(Trait.WHOLE_MODULE) && sources.named(".swift").size() > 1;
  }

  /**
   * A library of the user's then passes on the lines of the code that its importers inline or
   * specialize. The flag is experimental, and older compilers lack it.
   */
  public SwiftModule exportingItsLines() {
    if (isMain() || has(Trait.DEPENDENCY) || !compilers.isEmpty()) return this;
    return withMoreFlags(List.of("-Xfrontend", "-experimental-serialize-debug-info"));
  }

  public SwiftModule withMoreFlags(List<String> more) {
    List<String> words = new ArrayList<>(flags.words());
    words.addAll(more);
    return new SwiftModule(
        name, sources, imports, linking, traits, new Flags(flags.given(), words), compilers);
  }

  public SwiftModule with(Sources others) {
    return new SwiftModule(name, others, imports, linking, traits, flags, compilers);
  }

  /** The same on every machine. */
  List<Object> description() {
    List<String> selectors = compilers.stream().map(Selector::name).toList();
    return List.of(
        name, sources.hash(), imports, linking, new TreeSet<>(traits), flags.given(), selectors);
  }
}
