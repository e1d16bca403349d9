package dev.swiftmark.harness.sources.swiftpm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * The flags that a target's own declaration stands for, in a release build. A setting that is not
 * known here could change the code, so it throws {@link NeedsThePlan}.
 */
final class TargetSettings {
  private final PackageTarget target;
  private final Manifest manifest;
  private final Platform platform;
  private final List<String> swift = new ArrayList<>();
  private final List<String> c = new ArrayList<>();
  private final List<String> cxxOnly = new ArrayList<>();
  private final List<String> linker = new ArrayList<>();
  private String languageMode;

  TargetSettings(PackageTarget target, PackageGraph graph) {
    this.target = target;
    manifest = target.manifest();
    platform = graph.platform();
    languageMode = manifest.languageMode();
    for (JsonNode setting : target.declared().path("settings")) {
      if (!graph.holds(setting.path("condition"), manifest)) continue;
      if (setting.path("kind").size() != 1 || !setting.path("kind").isObject())
        throw unknown(setting.toString());
      Map.Entry<String, JsonNode> kind = setting.path("kind").properties().iterator().next();
      add(setting.path("tool").asString(""), kind.getKey(), kind.getValue().path("_0"));
    }
    graph.traitsOf(manifest).forEach(trait -> swift.add("-D" + trait));
  }

  private void add(String tool, String kind, JsonNode argument) {
    // The treatment of warnings changes no code.
    if (kind.matches("treatAllWarnings|treatWarning|enableWarning|disableWarning")) return;
    List<String> words = argument.isArray() ? Manifest.strings(argument) : List.of();
    String value = argument.isString() ? argument.asString() : "";
    switch (tool + " " + kind) {
      case "swift define" -> swift.add("-D" + value);
      case "swift unsafeFlags" -> swift.addAll(words);
      case "swift swiftLanguageMode" -> languageMode = value;
      case "swift enableUpcomingFeature" ->
          swift.addAll(List.of("-enable-upcoming-feature", value));
      case "swift enableExperimentalFeature" ->
          swift.addAll(List.of("-enable-experimental-feature", value));
      case "swift strictMemorySafety" -> swift.add("-strict-memory-safety");
      case "swift defaultIsolation" -> swift.addAll(List.of("-default-isolation", value));
      case "swift interoperabilityMode" -> {
        if (!value.equals("Cxx")) return;
        swift.add("-cxx-interoperability-mode=default");
        standard("cxx").ifPresent(flag -> swift.addAll(List.of("-Xcc", flag)));
      }
      case "c define", "cxx define" -> c.add("-D" + value);
      case "c headerSearchPath", "cxx headerSearchPath" ->
          c.add("-I" + target.folder().resolve(value).normalize());
      case "c unsafeFlags" -> c.addAll(words);
      case "cxx unsafeFlags" -> cxxOnly.addAll(words);
      case "linker linkedLibrary" -> linker.add("-l" + value);
      case "linker linkedFramework" ->
          linker.addAll(List.of("-Xlinker", "-framework", "-Xlinker", value));
      case "linker unsafeFlags" -> linker.addAll(words);
      default -> throw unknown(kind);
    }
  }

  private NeedsThePlan unknown(String setting) {
    return new NeedsThePlan(target, "has a setting that swiftmark does not know, " + setting);
  }

  private Optional<String> standard(String language) {
    return manifest.option(language + "LanguageStandard").map(name -> "-std=" + name);
  }

  List<String> forSwift() {
    List<String> flags = new ArrayList<>(oldestSystem());
    flags.addAll(List.of("-DSWIFT_PACKAGE", "-swift-version", languageMode));
    flags.addAll(swift);
    for (String flag : c) flags.addAll(List.of("-Xcc", flag));
    for (String flag : codeGeneration()) flags.addAll(List.of("-Xcc", flag));
    if (manifest.hasToolsOf(5, 9) && target.declared().path("packageAccess").asBoolean(true))
      flags.addAll(List.of("-package-name", identifier(manifest.identity())));
    if (manifest.hasToolsOf(6, 0) && manifest.version().matches("[\\d.]+"))
      flags.addAll(List.of("-user-module-version", manifest.version()));
    return flags;
  }

  List<String> forClang(Path file) {
    List<String> flags = new ArrayList<>(oldestSystem());
    flags.addAll(List.of("-O2", "-DSWIFT_PACKAGE=1", "-fblocks"));
    if (platform.isApple()) flags.add("-fobjc-arc");
    if (platform.isApple() && !isCxx(file))
      flags.addAll(List.of("-fmodules", "-fmodule-name=" + target.moduleName()));
    flags.addAll(List.of("-I", target.publicHeaders().toString()));
    flags.addAll(c);
    // The native build system gives these to a target's C files too.
    flags.addAll(cxxOnly);
    flags.addAll(codeGeneration());
    if (isCxx(file)) standard("cxx").ifPresent(flags::add);
    else if (file.toString().matches(".*\\.[cm]")) standard("c").ifPresent(flags::add);
    return flags;
  }

  List<String> forLinker() {
    List<String> flags = new ArrayList<>(linker);
    if (target.nativeFiles().stream().anyMatch(TargetSettings::isCxx))
      flags.add(platform.isApple() ? "-lc++" : "-lstdc++");
    return flags;
  }

  private static boolean isCxx(Path file) {
    return file.toString().matches(".*\\.(cpp|cc|cxx|mm)");
  }

  private List<String> codeGeneration() {
    return platform.keepsFramePointers()
        ? List.of("-fPIC", "-fno-omit-frame-pointer")
        : List.of("-fPIC");
  }

  private List<String> oldestSystem() {
    if (!platform.isApple()) return List.of();
    String version =
        Manifest.named(platform.name(), manifest.described().path("platforms"))
            .map(each -> each.path("version").asString())
            .orElse("10.13");
    return List.of("-target", platform.macOsTriple(version));
  }

  /** The name as SwiftPM spells it in code. */
  static String identifier(String name) {
    return name.replaceAll("^\\d|[^\\p{L}\\p{N}_]", "_");
  }
}
