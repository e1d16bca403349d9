package dev.swiftmark.targets.full;

import static java.util.stream.Collectors.toMap;

import dev.swiftmark.targets.build.Build;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.ObjectFiles;
import dev.swiftmark.targets.build.PackageParts;
import dev.swiftmark.targets.build.StandardLibrary;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.toolchains.host.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What goes into an executable or a dynamic library.
 *
 * @param support objects that are not Swift modules
 * @param libraries the program's own, which are put beside the product, as they would ship
 */
record Link(
    Platform platform,
    Build build,
    List<SwiftModule> members,
    Function<SwiftModule, ObjectFiles> code,
    List<Step> support,
    List<Step> libraries) {

  /** Some toolchains name these in every fully static link, but neither ship nor need them. */
  private static final Map<String, Content> EMPTY_ICU =
      Stream.of("icui18nswift", "icuucswift", "icudataswift")
          .collect(toMap(name -> "empty/lib" + name + ".a", name -> Content.of("!<arch>\n")));

  Step.Builder to(String product, List<String> mode, List<String> linkerOptions) {
    List<ObjectFiles> objects =
        Stream.concat(members.stream().map(code), support.stream().map(ObjectFiles::of)).toList();
    Step first = objects.get(0).step();
    List<String> inputs = new ArrayList<>();
    objects.forEach(each -> inputs.addAll(each.paths()));
    // swiftc writes a list of libraries beside the first object, so links must not share its
    // folder.
    inputs.set(0, first.product());

    Command link =
        build
            .toolchain()
            .swiftc(platform.linkFlags(), mode, inputs)
            .withEach("-Xlinker", linkerOptions)
            .withEach("-Xlinker", platform.linker().loading(libraries))
            .with(build.flags().words(), moduleFlags(), "-o", product);
    Step.Builder step =
        Step.of(build.toolchain(), "Linking", product)
            .taking(first)
            .after(objects.stream().skip(1).map(ObjectFiles::step).toList());
    libraries.forEach(step::taking);
    PackageParts parts = build.program().fromPackage();
    if (parts != null) step.files(parts.resources());
    if (platform.linkage() == Linkage.STATIC_ALL
        && platform.library() == StandardLibrary.OF_THE_TOOLCHAIN) {
      step.files(EMPTY_ICU);
      // Passed on like this, the folder is searched last, and a toolchain's real archives win.
      link = link.with("-Xlinker", "-Lempty");
    }
    return step.run(
        link.with(ToolchainPaths.addTo(step, build.toolchain(), platform)),
        platform.linker().report());
  }

  /** They can name libraries. Another compiler's may mean nothing to this one. */
  private List<String> moduleFlags() {
    PackageParts parts = build.program().fromPackage();
    if (parts != null) return parts.linkFlags();
    return members.stream()
        .filter(module -> module.compilers().isEmpty())
        .map(module -> module.flags().words())
        .distinct()
        .flatMap(List::stream)
        .toList();
  }
}
