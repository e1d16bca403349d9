package dev.swiftmark.targets.linux;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.build.Build;
import dev.swiftmark.targets.build.Compilation;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.LocalRunner;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.debian.Kits;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Linux on this machine's architecture, with glibc. The targets differ only in what is static. */
abstract class LinuxTarget implements Target {
  enum Linkage {
    DYNAMIC,
    STATIC_SWIFT,
    STATIC_ALL;

    List<String> swiftFlags() {
      return this == DYNAMIC
          ? List.of()
          : List.of(this == STATIC_SWIFT ? "-static-stdlib" : "-static-executable");
    }
  }

  // What counter-linux.c intercepts by name.
  private static final String SWIFT_FUNCTIONS =
      """
      nonatomic_retain nonatomic_retain_n nonatomic_release nonatomic_release_n
      nonatomic_bridgeObjectRetain nonatomic_bridgeObjectRetain_n
      nonatomic_bridgeObjectRelease nonatomic_bridgeObjectRelease_n
      weakLoadStrong weakTakeStrong unownedRetainStrong unownedRetainStrongAndRelease
      nonatomic_unownedRetainStrong nonatomic_unownedRetainStrongAndRelease
      deallocBox deallocUninitializedObject deallocPartialClassInstance
      """;
  private static final String ALLOCATOR =
      "malloc calloc realloc memalign aligned_alloc valloc posix_memalign free";

  private final Linkage linkage;

  LinuxTarget(Linkage linkage) {
    this.linkage = linkage;
  }

  @Override
  public Recipe recipe(Toolchain toolchain, Kits kits) {
    String triple = toolchain.identity().triple();
    if (!triple.contains("-linux-gnu"))
      throw unsupported(toolchain, "builds for " + triple + ", not for Linux");
    if (linkage != Linkage.DYNAMIC
        && !Files.exists(
            toolchain.resources().resolveSibling("swift_static/linux/libswiftCore.a"))) {
      throw unsupported(toolchain, "has no static Swift runtime");
    }
    return this::program;
  }

  private static NotMeasured unsupported(Toolchain toolchain, String why) {
    return new NotMeasured(
        Status.UNSUPPORTED,
        toolchain.name() + " " + why + ". Use --toolchain debian:sid on a Linux machine.");
  }

  private Step program(Build build, Variant variant) {
    // Both static targets compile alike, and so share their objects.
    List<String> runtime =
        (linkage == Linkage.DYNAMIC ? linkage : Linkage.STATIC_SWIFT).swiftFlags();
    Compilation compile = new Compilation(build.toolchain(), runtime, List.of("-O2", "-fPIC"));
    Step.Builder main =
        variant == Variant.TRACED
            ? compile.traced(
                compile.swift(build, "main.ll", "-emit-ir", "-gline-tables-only"), build.sources())
            : compile.swift(build, "main.o", "-c");
    List<Step> objects = new ArrayList<>(List.of(main.build()));
    if (variant == Variant.TRACED) objects.add(compile.c("sites.c"));
    objects.addAll(compile.cFiles(build.sources()));
    boolean blocks = build.sources().importsSwiftmark();
    if (blocks) objects.add(compile.c("blocks.c"));
    if (blocks || variant.wrapsMain()) objects.add(compile.c("posix.c"));
    if (variant == Variant.LAUNCH) objects.add(compile.c("launch.c"));
    if (variant.counts()) {
      objects.addAll(
          List.of(compile.c("counter-linux.c", "-DLINKAGE_" + linkage), compile.c("leaks.c")));
    }
    Command link =
        build.toolchain().swiftc(linkage.swiftFlags(), objects.stream().map(Step::path).toList());
    for (String name : wrapped(variant)) link = link.with("-Xlinker", "--wrap=" + name);
    return Step.of(build.toolchain(), "Linking", "main")
        .after(objects)
        .run(
            link.with(
                build.flags().words(),
                variant == Variant.UNSTRIPPED ? List.of() : List.of("-Xlinker", "-s"),
                "-o",
                "main"))
        .diagnosing((output, builds) -> lacksStaticLibrary(output))
        .build();
  }

  private Optional<NotMeasured> lacksStaticLibrary(String output) {
    if (linkage != Linkage.STATIC_ALL || !output.matches("(?s).* -l(curl|xml2)\\b.*"))
      return Optional.empty();
    return Optional.of(
        new NotMeasured(
            Status.UNSUPPORTED,
            "FoundationNetworking and FoundationXML need static C libraries that the toolchain"
                + " lacks. Use linux-static-stdlib."));
  }

  private List<String> wrapped(Variant variant) {
    if (!variant.wrapsMain()) return List.of();
    List<String> names = new ArrayList<>(List.of("main"));
    if (variant.counts() && linkage != Linkage.DYNAMIC) {
      for (String name : SWIFT_FUNCTIONS.strip().split("\\s", -1)) names.add("swift_" + name);
    }
    if (variant.counts() && linkage == Linkage.STATIC_ALL)
      names.addAll(List.of(ALLOCATOR.split(" ")));
    return names;
  }

  @Override
  public List<Runner> runners() {
    return List.of(new LocalRunner());
  }

  @Override
  public String countingMethod() {
    return linkage == Linkage.DYNAMIC
        ? "runtime hooks and symbol interposition"
        : "runtime hooks and --wrap";
  }

  @Override
  public List<Path> sharedLibraries(Path program) throws IOException {
    return SharedLibraries.of(program);
  }
}
