package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.distribution.StandaloneArchive;
import dev.swiftmark.speed.LoopbackMirror;
import dev.swiftmark.testing.Needs;
import dev.swiftmark.toolchains.base.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Types each command of the manual, in a project that has the files which it names. */
class ManualIT {
  private static final List<String> FOR_A_CLONE =
      List.of("README.md", "docs/speed.md", "docs/installing.md");

  /** ContainerIT has an engine for the commands of its second block. */
  private static final String CONTAINERS = "docs/targets.md";

  /** Its reader edits a file between the commands, so it has a test of its own. */
  private static final String TUTORIAL = "docs/tutorial.md";

  /**
   * A comparison may fail or stay undecided, and a server is stopped once it has said its address.
   */
  private static final String PREAMBLE =
      """
      set -ex
      swiftmark() {
        case $* in
          compare*) command swiftmark "$@" || [[ $? = [14] ]] ;;
          *--serve) read -r address < <(exec swiftmark "$@") && kill $! && [[ $address = http:* ]] ;;
          *) command swiftmark "$@" ;;
        esac
      }
      """;

  private static final String PROGRAM =
      """
      final class Dog {}
      final class Kennel { var dogs: [Dog] = []; @inline(never) func register(_ dog: Dog) { dogs.append(dog) } }
      let kennel = Kennel()
      kennel.register(Dog())
      print(kennel.dogs.count)
      """;

  @AutoClose private static LoopbackMirror mirror;
  private static Path home;

  @TempDir Path folder;

  @BeforeAll
  static void standInForSwiftOrg(@TempDir Path shared) throws Exception {
    Swiftmark.in(shared).run("toolchain install debian:trixie").expect(0);
    Swiftmark.in(shared)
        .measure("launch/empty --target embedded-cortex-m4,wasm-embedded --metric launch")
        .expect(0);
    mirror = StandIns.mirrorIn(shared);
    var standIns = new StandIns(mirror, StandIns.installSid(Swiftmark.in(shared)));
    // It borrows what is installed, and keeps the stand-ins to itself.
    home = shared.resolve("home");
    for (Path each : Folders.list(standIns.sid().getParent()))
      Files.createSymbolicLink(
          Files.createDirectories(home.resolve("store")).resolve(each.getFileName()), each);
    // The manual's `latest` must be one of the stand-ins, whichever tests have run before.
    Files.deleteIfExists(Official.folderIn(home));
    standIns.toolchain("6.2.3");
    if (Needs.hasSharedData()) standIns.publishRealWasmSdk();
  }

  /** Few metrics and one target keep it quick. */
  private Swiftmark project() throws Exception {
    Needs.program("git");
    Swiftmark project =
        Swiftmark.in(Files.createDirectories(folder.resolve("project")))
            .using(mirror)
            .with("SWIFTMARK_HOME", home)
            .with("ROOT", Manual.ROOT)
            .write(
                "swiftmark.toml",
"""
target = "linux-dynamic"
metric = "size"
benchmarks = "Benchmarks"
""")
            .write(".swift-version", "debian:sid")
            .write("my.swift", PROGRAM)
            .write("Benchmarks/parse.swift", PROGRAM);
    project.shell(
        """
        set -e
        git init -q && git checkout -qB main && git add . && git commit -qm good && git tag v1.4
        echo 'kennel.register(kennel.dogs[0])' >> Benchmarks/parse.swift && git commit -qam worse
        """);
    return project;
  }

  static List<String> pagesForAProject() throws IOException {
    List<String> pages = new ArrayList<>();
    for (String page : Manual.pages())
      if (!Manual.commandsOf(page).isEmpty() && !FOR_A_CLONE.contains(page)) pages.add(page);
    pages.remove(TUTORIAL);
    return pages;
  }

  @ParameterizedTest
  @MethodSource("pagesForAProject")
  void eachCommandWorks(String page) throws Exception {
    Swiftmark project = project();
    switch (page) {
      case "docs/benchmarks.md" ->
          project
              .write("count.swift", Manual.blocksOf(page, "swift").get(0))
              .write("words.txt", "dog");
      case "docs/blocks.md" -> project.write("cards.swift", Manual.blocksOf(page, "swift").get(0));
      case "docs/dashboard.md" -> project.shell("swiftmark run && cp -r results runs");
      case "docs/modules.md" ->
          project
              .write("shapes/benchmark.toml", Manual.blocksOf(page, "toml").get(0))
              .write("shapes/main.swift", "import Geometry\nprint(Point().x)")
              .write(
                  "shapes/Geometry/Point.swift",
                  "public struct Point { public let x = 1; public init() {} }");
      case "docs/packages.md" ->
          project
              .write(
                  "Package.swift",
                  """
                  // swift-tools-version:5.9
                  import PackageDescription
                  let package = Package(name: "kennel", targets: [.executableTarget(name: "mytool")])
                  """)
              .write("Sources/mytool/main.swift", "print(CommandLine.arguments)")
              .shell("sed -i /benchmarks/d swiftmark.toml && git add . && git commit -qm package");
      default -> {}
    }
    List<String> commands = new ArrayList<>(Manual.blocksOf(page, "sh"));
    if (page.equals(CONTAINERS)) commands.remove(1);
    project.script(PREAMBLE + String.join("", commands)).expect(0);
  }

  @Test
  void theTutorialEndsWithAGateThatCatchesTheSlowVersion() throws Exception {
    List<String> commands = Manual.blocksOf(TUTORIAL, "sh");
    String slow = Manual.blocksOf(TUTORIAL, "swift").get(0);
    String diff = Manual.blocksOf(TUTORIAL, "diff").get(0);
    String before = diff.replaceAll("(?m)^\\+.*\n|^[ -]", "");
    String after = diff.replaceAll("(?m)^-.*\n|^[ +]", "");
    Swiftmark project =
        project()
            .write("words.swift", slow)
            .write("swiftmark.toml", Manual.blocksOf(TUTORIAL, "toml").get(0));

    project.script(PREAMBLE + String.join("", commands.subList(0, 3))).expect(0);
    project.write("words.swift", slow.replace(before, after));
    project.script(PREAMBLE + String.join("", commands.subList(3, 5))).expect(0);

    assertThat(project.script(PREAMBLE + commands.get(5)).expect(1).stdout())
        .containsPattern("regressed +words/unique +allocations");
  }

  @Test
  void aCloneBuildsItselfOnceAndMakesAnArchiveThatOutlivesIt() throws Exception {
    Needs.slowTestsAskedFor();
    Needs.programs("git", "man", "groff", "mvn");
    Needs.that(Files.exists(Manual.ROOT.resolve(".git")), "The sources are not in a clone.");
    Swiftmark.in(folder).with("ROOT", Manual.ROOT).shell("git clone -q \"file://$ROOT\" project");
    Swiftmark clone = project();
    // The one is running now, and the other takes a quarter of an hour.
    String commands =
        (Manual.commandsOf(FOR_A_CLONE.get(0)) + Manual.commandsOf(FOR_A_CLONE.get(1)))
            .replaceAll("(?m)^scripts/(test|speed) +#.*", "");
    // Nothing stands in for the Wasm SDK.
    if (!Needs.hasSharedData()) commands = commands.replaceAll("(?m)^.*--target \\S*\\bwasm$", "");

    var typed = clone.script(PREAMBLE + commands).expect(0);
    assertThat(typed.stderr()).containsOnlyOnce("Building swiftmark");
    assertThat(typed.stdout()).contains("exact metrics again");
    assertThat(clone.script("rm -r benchmarks/objc && scripts/swiftmark list").expect(0).stdout())
        .contains("arc/cycle")
        .doesNotContain("objc/");

    var isBuild =
        Manual.blocksOf(FOR_A_CLONE.get(2), "sh").stream()
            .map(block -> block.replace("linux-x86_64", StandaloneArchive.PLATFORM))
            .collect(
                Collectors.partitioningBy(block -> block.startsWith("mvn "), Collectors.joining()));
    clone.shell(PREAMBLE + isBuild.get(true) + "rm -r ./*/");
    var installed = clone.script(PREAMBLE + isBuild.get(false)).expect(0);
    assertThat(installed.stderr()).contains("Preparing");
    assertThat(installed.stdout()).contains("SWIFTMARK(1)", "launch/print");
  }

  @ParameterizedTest
  @MethodSource("dev.swiftmark.endtoend.Manual#pages")
  void noCommandHidesFromThisTestAndNoLinkIsBroken(String page) throws IOException {
    assertThat(Manual.text(page))
        .doesNotContainPattern("(?m)^    (\\$ )?(swiftmark|mvn|scripts/\\w+)( |$)");
    for (MatchResult link :
        Pattern.compile("]\\((?!https:)([^)#]*)(?:#([^)]+))?\\)")
            .matcher(Manual.text(page))
            .results()
            .toList()) {
      Path from = Manual.ROOT.resolve(page);
      Path target = link.group(1).isEmpty() ? from : from.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null)
        // An anchor leaves out its heading's punctuation.
        assertThat(Files.readString(target).replaceAll("[,']", ""))
            .containsPattern("(?im)^#+ " + link.group(2).replace("-", "[ -]") + "$");
    }
  }
}
