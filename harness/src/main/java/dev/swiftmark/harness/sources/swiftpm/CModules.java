package dev.swiftmark.harness.sources.swiftpm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.harness.sources.swiftpm.PackageTarget.Kind;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.SearchPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/** How C targets and system libraries are imported and linked, by the rules of SwiftPM's manual. */
final class CModules {
  private static final String MAP = "module.modulemap";

  /** pkg-config puts a backslash before a space in a path. */
  private static final Pattern WORD = Pattern.compile("(?:\\\\.|[^\\s\\\\])+");

  private final SwiftPm swiftPm;
  private final Path generated;
  private final Map<List<String>, List<String>> fromPkgConfig = new HashMap<>();

  CModules(SwiftPm swiftPm, Path generated) {
    this.swiftPm = swiftPm;
    this.generated = generated;
  }

  /** For clang. Empty for a target without headers. */
  List<String> flagsToImport(PackageTarget target) throws IOException {
    List<String> flags = new ArrayList<>();
    if (target.kind() == Kind.SYSTEM_LIBRARY) {
      flags.add("-fmodule-map-file=" + target.folder().resolve(MAP));
      flags.addAll(pkgConfig(target, "--cflags"));
    } else if (hasHeaders(target)) {
      flags.add("-fmodule-map-file=" + mapOf(target));
      flags.addAll(List.of("-I", target.publicHeaders().toString()));
    }
    return flags;
  }

  List<String> flagsToLink(PackageTarget target) throws IOException {
    // swiftc knows few of the options that a C compiler passes on to the linker.
    List<String> flags = new ArrayList<>();
    for (String word : pkgConfig(target, "--libs")) {
      if (word.matches("-[lL].+")) flags.add(word);
      else flags.addAll(List.of("-Xclang-linker", word));
    }
    return flags;
  }

  static boolean hasHeaders(PackageTarget target) {
    return (!target.hasSwift() || !target.nativeFiles().isEmpty())
        && Files.isDirectory(target.publicHeaders());
  }

  private Path mapOf(PackageTarget target) throws IOException {
    Path own = target.publicHeaders().resolve(MAP);
    if (Files.exists(own)) return own;
    Path map = generated.resolve(target.moduleName()).resolve(MAP);
    String text = moduleMap(target.moduleName(), target.publicHeaders());
    // A new time on the file would make clang compile the module again.
    if (Files.exists(map) && Files.readString(map).equals(text)) return map;
    return swiftPm.adding(
        () -> {
          FileUtils.write(map.toFile(), text, UTF_8);
          return map;
        });
  }

  static String moduleMap(String module, Path headers) throws IOException {
    Path beside = headers.resolve(module + ".h");
    Path nested = headers.resolve(module).resolve(module + ".h");
    String umbrella = ProbePackage.literal(headers.toString());
    if (Files.exists(beside)) umbrella = "header " + ProbePackage.literal(beside.toString());
    else if (Files.exists(nested)
        && Folders.list(headers).stream().filter(CModules::mayHoldHeaders).count() == 1)
      umbrella = "header " + ProbePackage.literal(nested.toString());
    return "module %s {\n  umbrella %s\n  export *\n}\n".formatted(module, umbrella);
  }

  private static boolean mayHoldHeaders(Path entry) {
    return Files.isDirectory(entry) || entry.toString().endsWith(".h");
  }

  /** Like SwiftPM, it goes on without an answer, since the library may be in a usual place. */
  private List<String> pkgConfig(PackageTarget target, String question) throws IOException {
    if (!target.declared().path("pkgConfig").isString()) return List.of();
    Optional<Path> program = SearchPath.find("pkg-config");
    if (program.isEmpty()) {
      swiftPm
          .notices()
          .sayOnce(
              "pkg-config",
              "pkg-config is not installed, so " + target.name() + " gets no flags from it.");
      return List.of();
    }
    Command command =
        Command.of(program.get(), question, "--")
            .with(List.of(target.declared().path("pkgConfig").asString().strip().split("\\s+", -1)))
            .inheriting("PKG_CONFIG_PATH", "PKG_CONFIG_LIBDIR", "PKG_CONFIG_SYSROOT_DIR");
    List<String> flags = fromPkgConfig.get(command.words());
    if (flags != null) return flags;
    Completed answer = swiftPm.attempt(command);
    flags =
        WORD.matcher(answer.succeeded() ? answer.stdout() : "")
            .results()
            .map(word -> word.group().replaceAll("\\\\(.)", "$1"))
            .toList();
    fromPkgConfig.put(command.words(), flags);
    return flags;
  }
}
