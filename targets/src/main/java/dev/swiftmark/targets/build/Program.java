package dev.swiftmark.targets.build;

import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Digest;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A graph of modules, of which one file is the simplest case.
 *
 * @param sources the files of all modules as they were written, before any copy was numbered
 * @param modules each after those that it imports, and the entry point's last
 * @param edit what is changed before a rebuild
 * @param compilers those of the modules' other compilers that this machine has
 */
public record Program(
    Sources sources,
    List<SwiftModule> modules,
    Edit edit,
    Optional<HostProgram> host,
    Map<Selector, Toolchain> compilers,
    @Nullable PackageParts fromPackage) {

  public Program(
      Sources sources, List<SwiftModule> modules, Edit edit, Optional<HostProgram> host) {
    this(sources, modules, edit, host, Map.of(), null);
  }

  /** A file of one module, as it is after the edit. */
  public record Edit(String module, String file, Content content) {
    /** Changes no code, but no build can know that without compiling the module. */
    public static Edit trivial(SwiftModule module) {
      String file = module.sources().entryFile();
      return new Edit(module.name(), file, Content.of(module.sources().text(file) + "\n//\n"));
    }

    public SwiftModule applyTo(SwiftModule any) {
      return any.name().equals(module) ? any.with(any.sources().with(file, content)) : any;
    }
  }

  /** As bare swiftc builds these files. */
  public static Program of(Sources sources) {
    SwiftModule main = SwiftModule.alone(sources);
    return new Program(sources, List.of(main), Edit.trivial(main), Optional.empty());
  }

  public SwiftModule main() {
    return modules.get(modules.size() - 1);
  }

  public List<SwiftModule> libraries() {
    return modules.subList(0, modules.size() - 1);
  }

  /** What the importers import, directly or not. */
  public List<SwiftModule> importedBy(List<SwiftModule> importers) {
    Set<String> names = new HashSet<>();
    importers.forEach(importer -> names.addAll(importer.imports()));
    for (int i = modules.size() - 1; i >= 0; i--)
      if (names.contains(modules.get(i).name())) names.addAll(modules.get(i).imports());
    return modules.stream().filter(module -> names.contains(module.name())).toList();
  }

  public Program changing(UnaryOperator<SwiftModule> change) {
    return new Program(
        sources, modules.stream().map(change).toList(), edit, host, compilers, fromPackage);
  }

  public Program with(Map<Selector, Toolchain> found) {
    return new Program(sources, modules, edit, host, found, fromPackage);
  }

  public boolean isHostedBy(HostProgram.Language language) {
    return host.filter(each -> each.language() == language).isPresent();
  }

  /** Whether it does is known only once it runs. */
  public boolean mayHaveBlocks() {
    return isASuite()
        || host.isPresent()
        || modules.stream().anyMatch(each -> each.sources().importsSwiftmark());
  }

  /** Whether it was written for package-benchmark. */
  public boolean isASuite() {
    return modules.stream().anyMatch(each -> each.has(SwiftModule.Trait.RUNS_A_SUITE));
  }

  /** Whether its main does nothing, so that any figure of a run is the runtime's alone. */
  public boolean runsNothing() {
    return host.isEmpty()
        && (fromPackage == null || fromPackage.nativeFiles().isEmpty())
        && main().sources().onlyDeclares();
  }

  /** No Swift code, under the same host. */
  public Program emptied() {
    Program empty = of(Sources.of(""));
    return new Program(empty.sources, empty.modules, empty.edit, host);
  }

  /** Covers the sources, and how they are put together. */
  public String hash() {
    if (fromPackage != null) return fromPackage.hash();
    if (host.isEmpty() && modules.equals(List.of(SwiftModule.alone(sources))))
      return sources.hash();
    Digest hash = new Digest().add(edit).add(host);
    modules.forEach(module -> hash.add(module.description()));
    return hash.finish();
  }
}
