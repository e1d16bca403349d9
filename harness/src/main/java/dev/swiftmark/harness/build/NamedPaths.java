package dev.swiftmark.harness.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.targets.build.Step;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Cache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The paths that a step's commands name, and whose a path is. No dependency file lists a response
 * file, a macro's executable or a folder that was searched in vain.
 */
final class NamedPaths {
  private static final Pattern PATH =
      Pattern.compile("(?!-D)(@|-[\\w+-]+=?|-[\\w-]+=[\\w.]+=|)(/[^\\x00]*?)(#[\\w,]+)?");
  private static final Pattern WORD =
      Pattern.compile("(?:\"[^\"]*+\"|'[^']*+'|\\\\.|[^\\s\"'\\\\]++)++");
  private static final Pattern BEFORE_AN_SDK = Pattern.compile("-sdk|--sysroot=?|-resource-dir");
  private static final Pattern BEFORE_AN_OUTPUT =
      Pattern.compile("-+([Mm]ap|MF|reproduce|(emit|save|serialize)-[\\w-]+-path)=?");
  private static final Pattern OF_THE_SYSTEM =
      Pattern.compile(
          "(/usr(/local)?)?/(include|lib|lib32|lib64|libexec|share)(/.*)?"
              + "|/(System|Library/Developer|nix/store|opt/rh|dev|proc)/.*"
              + "|.*/(Contents/Developer|toolchains/llvm/prebuilt)/.*");

  private final List<Path> ofTheCache = new ArrayList<>();
  private final List<Path> ofTheToolchain = new ArrayList<>();
  private final SortedSet<Path> named = new TreeSet<>();
  private final Set<String> libraries = new HashSet<>();

  NamedPaths(Step step, Cache cache) throws IOException {
    Toolchain toolchain = step.toolchain();
    for (String kind : List.of("builds", "modules"))
      ofTheCache.add(real(cache.root()).resolve(kind));
    for (String part : List.of("..", "../../include", "../../bin", "../../local"))
      ofTheToolchain.add(real(toolchain.resources().resolve(part)));
    // A toolchain in /usr owns no more of /usr/local than the system does.
    ofTheToolchain.remove(Path.of("/usr/local"));
    ofTheToolchain.add(cache.root().resolveSibling("store"));
    ofTheToolchain.add(real(cache.root().resolveSibling("store")));
    addSdk(toolchain.environment().getOrDefault("SDKROOT", "/"));
    for (Step.Action action : step.actions())
      if (action instanceof Step.Run run) scan(run.command().words().stream().skip(1).toList());
    named.removeIf(path -> isInTheCache(path) || isTheSystems(path));
  }

  /** Those that are the user's. They need not exist. */
  SortedSet<Path> ofTheUser() {
    return named;
  }

  /** The archives that -l can mean in the user's folders. */
  List<Path> archives() {
    return named.stream()
        .flatMap(folder -> libraries.stream().map(folder::resolve))
        .filter(Files::isRegularFile)
        .toList();
  }

  /** The keys of steps cover these files. */
  boolean isInTheCache(Path path) {
    return ofTheCache.stream().anyMatch(real(path)::startsWith);
  }

  /** Whether it came with the toolchain, an SDK or the operating system. */
  boolean isTheSystems(Path path) {
    return Stream.of(path.normalize(), real(path))
        .anyMatch(
            each ->
                OF_THE_SYSTEM.matcher(each.toString()).matches()
                    || ofTheToolchain.stream().anyMatch(each::startsWith));
  }

  private void scan(List<String> words) throws IOException {
    String previous = "";
    for (String word : words) {
      Matcher flag = PATH.matcher(word);
      if (word.startsWith("-Wl,")) scan(List.of(word.substring(4).split(",", -1)));
      else if (word.matches("-l[\\w+.-]+")) libraries.add("lib" + word.substring(2) + ".a");
      else if (flag.matches() && !previous.equals("-D")) add(flag, previous);
      if (!word.startsWith("-X")) previous = word;
    }
  }

  private void add(Matcher flag, String previous) throws IOException {
    String option = flag.group(1).isEmpty() ? previous : flag.group(1);
    if (BEFORE_AN_OUTPUT.matcher(option).matches()) return;
    Path whole = Path.of(flag.group().substring(flag.start(2)));
    // A macro is named as EXECUTABLE#MODULE.
    Path path = Files.exists(whole) ? whole : Path.of(flag.group(2));
    if (BEFORE_AN_SDK.matcher(option).matches()) addSdk(path.toString());
    else if (named.add(path) && option.equals("@") && Files.isRegularFile(path))
      scan(wordsIn(path));
  }

  private void addSdk(String folder) {
    Path root = real(Path.of(folder));
    if (root.getParent() != null) ofTheToolchain.addAll(List.of(Path.of(folder), root));
  }

  private static List<String> wordsIn(Path responseFile) throws IOException {
    return WORD.matcher(new String(Files.readAllBytes(responseFile), UTF_8))
        .results()
        .map(word -> word.group().replaceAll("\"([^\"]*)\"|'([^']*)'|\\\\(.)", "$1$2$3"))
        .toList();
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException absent) {
      return path.normalize();
    }
  }
}
