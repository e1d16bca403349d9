package dev.swiftmark.harness.sources;

import dev.swiftmark.harness.toml.TomlValue;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.targets.build.SwiftModule.Linking;
import dev.swiftmark.targets.build.SwiftModule.Trait;
import dev.swiftmark.toolchains.Selector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** What benchmark.toml says of one module, in one variant. */
record ModuleTable(String name, Layers settings) {
  private static final int MOST_COPIES = 500;
  private static final List<String> MAIN_KEYS =
      List.of("folder", "imports", "whole-module", "flags");
  private static final List<String> LIBRARY_KEYS =
      List.of("linkage", "copies", "evolution", "prebuilt", "toolchain", "import-by");

  /** The module main exists even where the file does not mention it. */
  static List<ModuleTable> allOf(Layers variant) {
    Layers modules = variant.under("modules");
    List<ModuleTable> tables = new ArrayList<>();
    for (String name : modules.keys())
      if (!name.equals(SwiftModule.MAIN)) tables.add(new ModuleTable(name, modules.under(name)));
    tables.add(new ModuleTable(SwiftModule.MAIN, modules.under(SwiftModule.MAIN)));
    tables.forEach(ModuleTable::check);
    return tables;
  }

  private void check() {
    // On a Mac, Main.o would be main.o.
    if (!name.matches("[A-Za-z]\\w*") || name.matches("Swift|Swiftmark|Main"))
      throw settings.error("", "'" + name + "' cannot name a module. Use a name such as Shapes.");
    List<String> known = new ArrayList<>(MAIN_KEYS);
    known.addAll(LIBRARY_KEYS);
    settings.allowOnly(known);
    for (String key : LIBRARY_KEYS)
      if (isMain() && settings.get(key).isPresent())
        throw settings.error(key, "'" + key + "' is for libraries, and main is the executable.");
  }

  boolean isMain() {
    return name.equals(SwiftModule.MAIN);
  }

  String folder() {
    return settings.get("folder").map(TomlValue::string).orElse(isMain() ? "." : name);
  }

  List<String> imports() {
    return settings.get("imports").map(TomlValue::strings).orElse(List.of());
  }

  Linking linking() {
    return settings
        .get("linkage")
        .map(value -> value.oneOf(List.of("static", "dynamic", "merged")))
        .map(word -> Linking.valueOf(word.toUpperCase(Locale.ROOT)))
        .orElse(Linking.STATIC);
  }

  boolean isCopied() {
    return settings.get("copies").isPresent();
  }

  /** The names of the modules that it stands for: its own, or one for each numbered copy. */
  List<String> names() {
    return settings
        .get("copies")
        .map(copies -> IntStream.rangeClosed(1, copies.number(1, MOST_COPIES)))
        .map(numbers -> numbers.mapToObj(number -> name + number).toList())
        .orElse(List.of(name));
  }

  SwiftModule module(String numbered, Sources sources, Copies copies, Path root)
      throws IOException {
    return new SwiftModule(
        numbered,
        sources,
        copies.namesOf(imports()),
        linking(),
        traits(),
        flags(root),
        compilers(root));
  }

  private Set<Trait> traits() {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    if (isSet("whole-module", true)) traits.add(Trait.WHOLE_MODULE);
    if (isSet("evolution", false)) traits.add(Trait.EVOLUTION);
    boolean foreign = !selectors().isEmpty();
    if (isSet("prebuilt", false) || foreign) traits.add(Trait.PREBUILT);
    Optional<String> importBy =
        settings.get("import-by").map(how -> how.oneOf(List.of("swiftinterface", "swiftmodule")));
    if (!foreign && importBy.isPresent())
      throw settings.error("import-by", "'import-by' needs a 'toolchain' that builds the module.");
    if (!foreign || importBy.equals(Optional.of("swiftmodule"))) return traits;
    if (!traits.contains(Trait.EVOLUTION)) {
      throw settings.error(
          "toolchain",
          "Another compiler imports " + name + " by its interface, which needs evolution = true.");
    }
    traits.add(Trait.INTERFACE);
    return traits;
  }

  private boolean isSet(String key, boolean usually) {
    return settings.get(key).map(TomlValue::isTrue).orElse(usually);
  }

  private Flags flags(Path root) throws IOException {
    Optional<TomlValue> flags = settings.get("flags");
    if (flags.isEmpty()) return Flags.NONE;
    List<String> words = flags.get().strings();
    if (words.stream().anyMatch(word -> word.indexOf(0) >= 0))
      throw flags.get().error("A flag cannot hold a NUL character.");
    return flags.get().blaming(() -> Flags.locate(words, root));
  }

  private List<String> selectors() {
    return settings.get("toolchain").map(TomlValue::strings).orElse(List.of());
  }

  private List<Selector> compilers(Path root) throws IOException {
    List<Selector> compilers = new ArrayList<>();
    for (String given : selectors())
      compilers.add(
          settings.get("toolchain").orElseThrow().blaming(() -> Selector.parse(given, root)));
    return compilers;
  }
}
