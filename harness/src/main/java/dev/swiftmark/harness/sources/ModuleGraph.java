package dev.swiftmark.harness.sources;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.targets.build.SwiftModule.Linking;
import dev.swiftmark.toolchains.base.UserError;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Orders the modules of a variant, and refuses imports that could not be built or linked. */
final class ModuleGraph {
  private final Map<String, ModuleTable> tables = new LinkedHashMap<>();
  private final Map<String, ModuleTable> ordered = new LinkedHashMap<>();
  private final Set<String> needingMerged = new HashSet<>();

  private ModuleGraph() {}

  /** Each after those that it imports, and main last. */
  static List<ModuleTable> inOrder(Layers variant) {
    ModuleGraph graph = new ModuleGraph();
    Set<String> names = new HashSet<>();
    for (ModuleTable table : ModuleTable.allOf(variant)) {
      graph.tables.put(table.name(), table);
      for (String name : table.names())
        if (!names.add(name))
          throw table
              .settings()
              .error("", "A numbered copy is named " + name + " too. Rename one.");
    }
    graph.tables.values().forEach(table -> graph.visit(table, List.of()));
    return List.copyOf(graph.ordered.values());
  }

  private void visit(ModuleTable table, List<String> importers) {
    if (ordered.containsKey(table.name())) return;
    List<String> path = new ArrayList<>(importers);
    path.add(table.name());
    for (String name : table.imports()) {
      ModuleTable imported = library(name, table);
      if (path.contains(name))
        throw error(
            table, "The imports form a cycle: " + String.join(" → ", path) + " → " + name + ".");
      visit(imported, path);
      checkLinkage(table, imported);
    }
    ordered.put(table.name(), table);
  }

  private ModuleTable library(String name, ModuleTable importer) {
    List<String> libraries =
        tables.values().stream().filter(each -> !each.isMain()).map(ModuleTable::name).toList();
    if (libraries.contains(name)) return requireNonNull(tables.get(name));
    String near =
        libraries.isEmpty() ? "" : " Did you mean '" + UserError.nearest(name, libraries) + "'?";
    throw error(
        importer,
        "There is no library '%s'.%s List only modules that have a table here, as [modules.NAME]."
            .formatted(name, near));
  }

  private void checkLinkage(ModuleTable importer, ModuleTable imported) {
    if (importer.linking() == Linking.STATIC) return;
    if (imported.linking() == Linking.STATIC) {
      throw error(
          importer,
          "%s is in a dynamic library, so it cannot import the static %s. Make %2$s dynamic or merged."
              .formatted(importer.name(), imported.name()));
    }
    boolean leadsToMerged = needingMerged.contains(imported.name());
    if (importer.linking() == Linking.DYNAMIC) {
      if (leadsToMerged || imported.linking() == Linking.MERGED) needingMerged.add(importer.name());
    } else if (leadsToMerged) {
      throw error(
          importer,
          "The merged library and %s would each need the other. Make %1$s merged too."
              .formatted(imported.name()));
    }
  }

  private static UserError error(ModuleTable importer, String message) {
    return importer.settings().error("imports", message);
  }
}
