package dev.swiftmark.harness.sources;

import dev.swiftmark.harness.toml.TomlFile;
import dev.swiftmark.harness.toml.TomlValue;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.HostProgram;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.SwiftModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads benchmark.toml, which describes a program of several modules and its variants. */
final class BenchmarkToml {
  static final String FILE = "benchmark.toml";

  /** The limit bounds the work, which grows with the variants times the square of the modules. */
  private static final int MOST_BYTES = 32 << 10;

  private static final List<String> VARIANT_KEYS = List.of("modules", "edit", "host");
  private static final List<String> KEYS = List.of("modules", "edit", "host", "variants");

  private BenchmarkToml() {}

  static boolean isIn(Path folder) {
    return Files.isRegularFile(folder.resolve(FILE));
  }

  /** One benchmark for each variant, or the one of that name if there are none. */
  static List<Benchmark> read(Path folder, String name) throws IOException {
    TomlValue root =
        TomlFile.read(folder.resolve(FILE), name + "/" + FILE, MOST_BYTES)
            .parse("[modules.Shapes]");
    root.allowOnly(KEYS);
    Layers base = new Layers(root, List.of(root));
    Map<String, Layers> variants = new LinkedHashMap<>();
    for (TomlValue variant : root.get("variants").map(TomlValue::entries).orElse(List.of())) {
      if (!variant.key().matches("\\w[\\w.+-]*"))
        throw variant.error("Name a variant with letters, digits, dots and dashes.");
      variant.allowOnly(VARIANT_KEYS);
      variants.put(name + "/" + variant.key(), new Layers(root, List.of(root, variant)));
    }
    if (variants.isEmpty()) variants.put(name, base);

    ModuleFolders folders = new ModuleFolders(folder, base, variants.values());
    List<Benchmark> benchmarks = new ArrayList<>();
    for (Map.Entry<String, Layers> variant : variants.entrySet())
      benchmarks.add(new Benchmark(variant.getKey(), program(variant.getValue(), folders)));
    return benchmarks;
  }

  private static Program program(Layers variant, ModuleFolders folders) throws IOException {
    List<ModuleTable> tables = ModuleGraph.inOrder(variant);
    Copies copies = new Copies(tables);
    Map<String, Content> written = new HashMap<>();
    List<SwiftModule> modules = new ArrayList<>();
    for (ModuleTable table : tables) {
      Sources sources = folders.read(table);
      written.putAll(sources.files());
      for (String name : table.names())
        modules.add(
            table.module(name, copies.number(sources, table, name), copies, folders.root()));
    }
    Layers edit = variant.under("edit");
    Optional<TomlValue> host = variant.get("host");
    return new Program(
        new Sources(written),
        modules,
        edit.tables().isEmpty()
            ? Program.Edit.trivial(modules.get(modules.size() - 1))
            : edit(edit, modules),
        host.isEmpty() ? Optional.empty() : Optional.of(host(host.get(), folders.root())));
  }

  private static HostProgram host(TomlValue value, Path root) throws IOException {
    String path = value.string();
    if (!path.matches("([^\\x00]*/)?\\w[\\w.-]*\\.(c?js|java)") || path.endsWith("Swiftmark.java"))
      throw value.error("A host is one .js or .java file, such as host.js or Host.java.");
    Path file = root.resolve(path);
    if (!Files.isRegularFile(file))
      throw value.error("There is no file " + path + ". Its path starts at this folder.");
    return new HostProgram(
        path.endsWith(".java") ? HostProgram.Language.JAVA : HostProgram.Language.JAVASCRIPT,
        String.valueOf(file.getFileName()),
        // javac takes a byte order mark for a mistake.
        Content.of(SourceFiles.content(file).text().replaceFirst("^\uFEFF", "")));
  }

  /** Of a module's copies, the first is edited. */
  private static Program.Edit edit(Layers table, List<SwiftModule> modules) {
    table.allowOnly(List.of("file", "find", "replace"));
    List<TomlValue> parts = new ArrayList<>();
    for (String key : List.of("file", "find", "replace"))
      parts.add(
          table.get(key).orElseThrow(() -> table.error(key, "The edit lacks '" + key + "'.")));
    List<String> files =
        modules.stream().flatMap(each -> each.sources().named(".swift").stream()).toList();
    String file = parts.get(0).oneOf(files.stream().distinct().toList());
    SwiftModule module =
        modules.stream()
            .filter(each -> each.sources().files().containsKey(file))
            .findFirst()
            .orElseThrow();
    // The same edit must fit a checkout with either line ending.
    String text = module.sources().text(file).replace("\r\n", "\n");
    String find = parts.get(1).string().replace("\r\n", "\n");
    String replacement = parts.get(2).string();
    if (find.isEmpty() || !text.contains(find))
      throw parts.get(1).error(file + " does not hold this text. Copy it from the file.");
    if (find.equals(replacement)) throw parts.get(2).error("The edit changes nothing.");
    return new Program.Edit(module.name(), file, Content.of(text.replace(find, replacement)));
  }
}
