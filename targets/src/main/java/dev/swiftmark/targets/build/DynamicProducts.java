package dev.swiftmark.targets.build;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * The dynamic library products that a package's program loads. Where a target has no shared
 * runtime, they are linked into the executable.
 *
 * @param libraries each after those that it loads
 * @param leftOut what the executable has only through them. SwiftPM links a target that it also
 *     depends on directly into both
 */
public record DynamicProducts(List<Library> libraries, Members leftOut) {
  public static final DynamicProducts NONE =
      new DynamicProducts(List.of(), new Members(Set.of(), Set.of()));

  /** The code in one linked file: Swift modules by their names, and the files of C targets. */
  public record Members(Set<String> modules, Set<Path> nativeFiles) {
    public boolean hold(SwiftModule module) {
      return modules.contains(module.name());
    }
  }

  /**
   * One product.
   *
   * @param loads the names of the other products that it is linked with
   */
  public record Library(String name, Members members, List<String> loads) {}

  public static DynamicProducts of(Program program) {
    PackageParts parts = program.fromPackage();
    return parts == null ? NONE : parts.dynamicProducts();
  }
}
