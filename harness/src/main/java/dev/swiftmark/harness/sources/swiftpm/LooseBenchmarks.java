package dev.swiftmark.harness.sources.swiftpm;

import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.harness.sources.SourceFiles;
import dev.swiftmark.harness.sources.swiftpm.SharedFiles.SharedFile;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.PackageParts;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The benchmarks at or below a path in a package, but for those that a manifest declares. */
record LooseBenchmarks(Path root, Path named) {
  /** SwiftPM looks for targets in these, so no file there is shared with a benchmark. */
  private static final List<String> FOR_TARGETS =
      List.of("Sources", "Source", "src", "srcs", "Tests", "Plugins", "Snippets");

  boolean seemToNeedThePackage() throws IOException {
    try {
      for (LooseBenchmark each : folderOfBenchmarks(List.of()).benchmarks(named, root))
        if (each.seemsToNeed(root)) return true;
      return false;
    } catch (UserError unreadable) {
      // The same error is shown when the path is read as a program outside any package.
      return false;
    }
  }

  List<Benchmark> in(SwiftPm.Resolved planned) throws IOException {
    Notices notices = planned.swiftPm().notices();
    List<Path> targets = new ArrayList<>(planned.description().targetFolders(root));
    Path usual = root.resolve(BenchmarkFolder.USUAL);
    if (SwiftPackage.isIn(usual) && named.startsWith(usual))
      targets.addAll(targetsOfInnerPackage(planned.swiftPm()));
    BenchmarkFolder folder = folderOfBenchmarks(targets);
    List<SharedFile> unused = new ArrayList<>(folder.shared().all());
    List<Benchmark> all = new ArrayList<>();
    for (LooseBenchmark each : folder.benchmarks(named, root)) {
      unused.removeAll(each.shared());
      boolean isThePackages = each.place().startsWith(usual) || each.seemsToNeed(root);
      all.add(
          isThePackages
              ? new Benchmark(each.alone().name(), programOf(each, planned))
              : each.alone());
    }
    if (named.equals(folder.top()))
      for (SharedFile file : unused) {
        String name = root.relativize(file.path()).toString();
        notices.sayOnce(
            name,
            "Leaving out "
                + name
                + ", which has no entry point, and which no benchmark uses. Name it to measure"
                + " it.");
      }
    return all;
  }

  private static Program programOf(LooseBenchmark loose, SwiftPm.Resolved planned)
      throws IOException {
    try {
      return loose.in(planned);
    } catch (UserError failure) {
      return PackageParts.refusing(loose.alone().program(), Status.FAILED, failure.getMessage());
    }
  }

  /** The folder at the package's top that holds what was named. */
  private BenchmarkFolder folderOfBenchmarks(List<Path> targets) throws IOException {
    List<Path> others = new ArrayList<>(targets);
    FOR_TARGETS.forEach(name -> others.add(root.resolve(name)));
    return BenchmarkFolder.read(root.resolve(root.relativize(named).getName(0)), others);
  }

  /** Whether anything in a package's folder would be a benchmark, were it part of no target. */
  static boolean mayBeIn(Path inner) throws IOException {
    return !BenchmarkFolder.read(inner, FOR_TARGETS.stream().map(inner::resolve).toList())
        .programs()
        .isEmpty();
  }

  /**
   * Of the package in Benchmarks. Where SwiftPM cannot read it, any folder there can be a target.
   */
  private List<Path> targetsOfInnerPackage(SwiftPm swiftPm) throws IOException {
    Path inner = root.resolve(BenchmarkFolder.USUAL);
    if (!mayBeIn(inner)) return List.of(inner);
    List<Path> folders = new ArrayList<>(FOR_TARGETS.stream().map(inner::resolve).toList());
    try {
      for (JsonNode target : swiftPm.adding(() -> swiftPm.declarations(inner)).path("targets"))
        if (target.path("path").isString())
          folders.add(inner.resolve(target.path("path").asString()).normalize());
    } catch (UserError unreadable) {
      swiftPm
          .notices()
          .sayOnce(
              BenchmarkFolder.USUAL,
              "Leaving out the folders in Benchmarks, since SwiftPM cannot read its Package.swift (%s)."
                  .formatted(SwiftPm.gist(unreadable.getMessage())));
      SourceFiles.entries(inner).stream().filter(Files::isDirectory).forEach(folders::add);
    }
    return folders;
  }
}
