package dev.swiftmark.harness.sources.swiftpm;

import static java.util.stream.Collectors.toSet;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.targets.full.MacroBuild;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Lock;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOSupplier;

/**
 * Has a package's macros built like any program, in the cache of builds. So swift-syntax is built
 * once for each compiler, whichever target, commit or package needs it.
 */
final class Macros {
  private static final Pattern IN_A_CHECKOUT =
      Pattern.compile("(-I|-fmodule-map-file=|)(/.*/checkouts/([^/]+))(/.*)");

  private record Built(Step step, String sourceHash) {}

  private final SwiftPm swiftPm;
  private final Map<String, Built> byModule = new TreeMap<>();
  private final Map<Path, Path> copies = new HashMap<>();

  Macros(SwiftPm swiftPm) {
    this.swiftPm = swiftPm;
  }

  /** The value of -load-plugin-executable for that macro. */
  String executable(String module, IOSupplier<Program> sources) throws IOException {
    Built built = byModule.get(module);
    if (built == null) {
      Program program = sources.get();
      try {
        built = new Built(MacroBuild.of(swiftPm.toolchain(), program), program.hash());
      } catch (NotMeasured refused) {
        throw new UserError("The macro " + module + " cannot be built. " + refused.reason());
      }
      byModule.put(module, built);
    }
    return built.step().path() + "#" + module;
  }

  List<Step> stepsFor(List<SwiftModule> modules) {
    return usedBy(modules).map(Built::step).toList();
  }

  List<String> sourceHashesFor(List<SwiftModule> modules) {
    return usedBy(modules).map(Built::sourceHash).toList();
  }

  private Stream<Built> usedBy(List<SwiftModule> modules) {
    Set<String> words =
        modules.stream().flatMap(module -> module.flags().words().stream()).collect(toSet());
    return byModule.entrySet().stream()
        .filter(each -> words.contains(each.getValue().step().path() + "#" + each.getKey()))
        .map(Map.Entry::getValue);
  }

  /**
   * Each plan has checkouts of its own, and a path into one would give every module that names it a
   * key of its own. So such a flag or path is turned to a copy that is named by its content.
   */
  String shared(String word) throws IOException {
    Matcher path = IN_A_CHECKOUT.matcher(word);
    if (!path.matches() || !Path.of(path.group(2)).startsWith(swiftPm.folder())) return word;
    Path checkout = Path.of(path.group(2));
    if (!copies.containsKey(checkout)) copies.put(checkout, copyForClang(checkout));
    return path.group(1) + copies.get(checkout) + path.group(4);
  }

  private Path copyForClang(Path checkout) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(checkout)) {
      files =
          all.filter(file -> Files.isRegularFile(file) && !PackageTarget.isSwift(file))
              .map(checkout::relativize)
              .filter(file -> !("/" + file).contains("/."))
              .sorted()
              .toList();
    }
    Digest name = new Digest();
    for (Path file : files) name.add(file).addContent(checkout.resolve(file));
    Path entry =
        Files.createDirectories(swiftPm.cache().root().resolve("checkouts").resolve(name.finish()));
    Path copy = entry.resolve("files");
    try (Lock held = Lock.exclusive(entry.resolve("lock"), () -> {})) {
      if (!Files.exists(copy)) {
        Path unfinished = Files.createDirectories(entry.resolve("unfinished"));
        FileUtils.cleanDirectory(unfinished.toFile());
        for (Path file : files)
          new Content(Files.readAllBytes(checkout.resolve(file))).writeTo(unfinished.resolve(file));
        Files.move(unfinished, copy);
        swiftPm.cache().count(entry);
      }
    }
    swiftPm.cache().touch(entry);
    return copy;
  }
}
