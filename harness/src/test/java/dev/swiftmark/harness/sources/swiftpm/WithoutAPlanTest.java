package dev.swiftmark.harness.sources.swiftpm;

import static dev.swiftmark.harness.sources.swiftpm.FakeSwiftPm.after;
import static dev.swiftmark.harness.sources.swiftpm.FakeSwiftPm.failure;
import static dev.swiftmark.harness.sources.swiftpm.FakeSwiftPm.success;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.targets.build.DynamicProducts;
import dev.swiftmark.targets.build.PackageParts;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.testing.AcceptedShare;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class WithoutAPlanTest {
  @TempDir Path folder;
  private FakeSwiftPm swift;

  @BeforeEach
  void writePackages() throws IOException {
    swift = new FakeSwiftPm(folder);
    for (String file :
        List.of(
            "app/Package.swift",
            "app/Tool/main.swift",
            "app/Kit/kit.swift",
            "app/Kit/shim.c",
            "app/Kit/include/Kit.h",
            "app/Kit/fr.lproj/words.txt",
            "toys/Toys/toys.swift")) swift.write(file, "");
    swift.write(
        "answers/app.describe",
        """
        {"dependencies": [{"identity": "toys", "path": "$HERE/toys"},
                          {"identity": "extra", "url": "file:///extra", "requirement": {"branch": ["main"]}}],
         "products": [{"name": "tool", "targets": ["Tool"], "type": {"executable": null}}],
         "targets": [
          {"name": "Tool", "type": "executable", "path": "Tool", "sources": ["main.swift"]},
          {"name": "Blob", "type": "binary", "path": "Blob"},
          {"name": "Kit", "type": "library", "path": "Kit", "sources": ["kit.swift", "shim.c"],
           "resources": [{"path": "$HERE/app/Kit/fr.lproj/words.txt", "rule": {"process": {"localization": "fr"}}}]}]}
        """);
    declareKit("\"settings\": []");
    swift.write(
        "answers/toys.describe",
        """
        {"products": [{"name": "Toys", "targets": ["Toys"]}],
         "targets": [{"name": "Toys", "type": "library", "path": "Toys", "sources": ["toys.swift"]}]}
        """);
    swift.write(
        "answers/toys.dump-package",
        """
        {"toolsVersion": {"_version": "6.1.0"}, "targets": [{"name": "Toys", "settings": []}], "swiftLanguageVersions": ["4.2", "5"],
         "traits": [{"name": "default", "enabledTraits": ["Ball"]}, {"name": "Rope", "enabledTraits": ["Knot"]}]}
        """);
    swift.write(
        "answers/swiftmark-probes.show-dependencies",
        """
        {"dependencies": [{"identity": "app", "path": "$HERE/app"},
                          {"identity": "toys", "path": "$HERE/toys", "version": "1.2.0"}]}
        """);
  }

  private void declareKit(String fields) throws IOException {
    swift.write(
        "answers/app.dump-package",
        """
        {"name": "app", "toolsVersion": {"_version": "6.1.0"}, "cLanguageStandard": "c99",
         "traits": [{"name": "default", "enabledTraits": ["Fast"]}],
         "dependencies": [{"fileSystem": [{"identity": "toys",
           "traits": [{"name": "Rope"}, {"name": "Bone", "condition": {"traits": ["Slow"]}}]}]}],
         "targets": [
          {"name": "Tool", "settings": [], "dependencies": [{"byName": ["Kit", null]}, {"product": ["Toys", "toys", null, null]},
            {"product": ["Extra", "extra", null, {"traits": ["Slow"]}]},
            {"target": ["Blob", {"platformNames": ["macos"]}]}]},
          {"name": "Kit", "settings": [], %s}]}
        """
            .formatted(fields));
  }

  private Program tool(String triple) throws IOException {
    return swift.resolve(triple).answers().programs().executable("tool").orElseThrow();
  }

  private static List<String> flags(String module, Program program) {
    return UserError.pick("module", module, program.modules(), SwiftModule::name).flags().words();
  }

  private static PackageParts parts(Program program) {
    return requireNonNull(program.fromPackage());
  }

  @Test
  void aPackageThatIsNamedByItsPathIsTheUsersOwnCode() throws IOException {
    assertThat(tool("").sources().files()).containsKeys("Kit/kit.swift", "Toys/toys.swift");
    assertThat(tool("").modules()).noneMatch(module -> module.has(SwiftModule.Trait.DEPENDENCY));
  }

  @Test
  void itIsSaidOnceAndTheAnswersAreKeptUntilAFileIsAdded() throws IOException {
    assertThat(tool("").modules()).map(SwiftModule::name).containsExactly("Kit", "Toys", "main");
    tool("wasm32-unknown-wasip1");
    assertThat(swift.said()).containsOnlyOnce("gave no plan ('native' was removed)");

    swift.commands.clear();
    tool("");
    assertThat(swift.commands).isEmpty();

    swift.write("toys/Toys/more.swift", "");
    tool("");
    assertThat(swift.commands).isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tasks: [a, b]",
        "commands: {",
        "commands: {Kit.module: {inputs: [a.swift], args: [swiftc, -module-name, Kit]}}"
      })
  void aPlanInAnotherFormatIsNotBelieved(String plan) throws IOException {
    swift.planning =
        command -> {
          swift.write(after("--scratch-path", command).resolve("release.yaml"), plan);
          return success("");
        };

    assertThat(tool("").modules()).hasSize(3);
    assertThat(swift.said()).contains("SwiftPM's plan cannot be read");
  }

  @Test
  void aFaultOfThePackageIsShownAndNotBlamedOnTheToolchain() throws IOException {
    Files.delete(folder.resolve("answers/swiftmark-probes.show-dependencies"));

    assertThatThrownBy(() -> tool("")).hasMessageContaining("error: no show-dependencies");
    assertThat(swift.said()).doesNotContain("gave no plan");
  }

  @Test
  void pinsAreKeptOutOfThePackageAndAnUnusedTraitFetchesNothing() throws IOException {
    swift.write(
        "app/Package.resolved",
        """
        {"version": 1, "object": {"pins": [{"repositoryURL": "file:///x/Toys.git", "state": {"branch": null, "version": "1.2.0"}}]}}
        """);

    assertThat(swift.resolve("").pins().get("toys"))
        .extracting(pin -> pin.state().get("version"))
        .isEqualTo("1.2.0");
    Command resolving =
        swift.commands.stream()
            .filter(command -> command.words().contains("show-dependencies"))
            .findFirst()
            .orElseThrow();
    assertThat(after("--package-path", resolving).resolve("Package.swift"))
        .content()
        .contains("/toys\"")
        .doesNotContain("extra");
  }

  @Test
  void conditionsAndTraitsAreJudgedForAReleaseOnEachSystem() throws IOException {
    declareKit(
        """
        "settings": [
          {"tool": "swift", "kind": {"define": {"_0": "WEB"}}, "condition": {"platformNames": ["wasi"]}},
          {"tool": "swift", "kind": {"define": {"_0": "CHECKS"}}, "condition": {"config": "debug"}},
          {"tool": "swift", "kind": {"define": {"_0": "SLOWLY"}}, "condition": {"traits": ["Slow"]}},
          {"tool": "swift", "kind": {"unsafeFlags": {"_0": ["-Ounchecked"]}}, "condition": {"config": "release"}},
          {"tool": "linker", "kind": {"linkedLibrary": {"_0": "m"}}, "condition": {"platformNames": ["linux"]}}]
        """);

    Program linux = tool("");
    Program web = tool("wasm32-unknown-wasip1");

    assertThat(flags("Kit", linux))
        .contains("-DFast", "-Ounchecked")
        .containsSequence("-swift-version", "6")
        .doesNotContain("-DWEB", "-DCHECKS", "-DSLOWLY", "-Ddefault");
    assertThat(flags("Toys", linux))
        .contains("-DRope", "-DKnot")
        .containsSequence("-swift-version", "5")
        .doesNotContain("-DBall", "-DBone", "-DFast");
    assertThat(flags("Kit", web)).contains("-DWEB");
    assertThat(parts(linux).linkFlags()).contains("-lm");
    assertThat(parts(web).linkFlags()).doesNotContain("-lm");
  }

  @Test
  void aBenchmarkGetsTheCAndTheResourcesOfWhatItImports() throws IOException {
    Program program =
        swift.resolve("").answers().programs().importing(Program.of(Sources.of("import Kit")));

    assertThat(program.modules()).map(SwiftModule::name).containsExactly("Kit", "main");
    assertThat(flags("Kit", program)).contains("-import-underlying-module");
    assertThat(flags("main", program)).anyMatch(flag -> flag.endsWith("Kit/module.modulemap"));
    assertThat(parts(program).resources()).containsOnlyKeys("app_Kit.resources/fr.lproj/words.txt");
    assertThat(parts(program).nativeFiles())
        .singleElement()
        .satisfies(file -> assertThat(file.flags().words()).contains("-O2", "-std=c99"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "settings": [{"tool": "swift", "kind": {"turbo": {}}}]                | does not know, turbo
          "dependencies": [{"target": ["Blob", null]}]                          | Blob is a binary target
          "dependencies": [{"product": ["Toys", "toys", {"Toys": "T"}, null]}]  | aliases
          "settings": [{"condition": {"architectures": ["arm64"]}}]             | in a form
          "settings": {"swift": []}                                             | in a form
          "dependencies": [{"module": "Toys"}]                                  | did not describe
          """)
  void whatCouldChangeTheCodeIsRefusedAndNeverPassedOver(String fields, String reason)
      throws IOException {
    declareKit(fields);

    assertThat(parts(tool("")).refusal().orElseThrow().reason()).contains(reason, "--toolchain");
  }

  @Test
  void theCodeThatFindsResourcesIsNotTheUsers() throws IOException {
    assertThat(tool("").libraries().get(0).sources().files())
        .containsKey("Kit/resource_bundle_accessor.swift");
    assertThat(tool("").sources().files().keySet()).noneMatch(file -> file.contains("accessor"));
  }

  @Test
  void anotherPackagesDynamicProductIsLoaded() throws IOException {
    assertThat(parts(tool("")).dynamicProducts()).isEqualTo(DynamicProducts.NONE);
    swift.write("toys/Package.swift", "");
    swift.write(
        "answers/toys.describe",
        """
        {"products": [{"name": "Toys", "targets": ["Toys"], "type": {"library": ["dynamic"]}}],
         "targets": [{"name": "Toys", "type": "library", "path": "Toys", "sources": ["toys.swift"]}]}
        """);

    DynamicProducts products = parts(tool("")).dynamicProducts();

    assertThat(products.libraries()).map(DynamicProducts.Library::name).containsExactly("Toys");
    assertThat(products.leftOut().modules()).containsExactly("Toys");
  }

  /** Each target's plan has a checkout of its own, with C in it, as swift-syntax has. */
  @Test
  void aMacroIsOneBuildForEveryTargetAndIsNotTouchedByAnEditOfItsUser() throws IOException {
    declareKit("\"dependencies\": [{\"product\": [\"Magic\", \"toys\", null, null]}]");
    swift.write(
        "answers/toys.describe",
        """
        {"products": [{"name": "Toys", "targets": ["Shim"]}, {"name": "Magic", "targets": ["Magic"]}],
         "targets": [{"name": "Magic", "type": "macro", "path": "Magic", "sources": ["magic.swift"]},
                     {"name": "Shim", "type": "library", "path": "Shim", "sources": ["shim.c"]}]}
        """);
    swift.write(
        "answers/toys.dump-package",
        """
        {"targets": [{"name": "Magic", "settings": [], "dependencies": [{"target": ["Shim", null]}]}, {"name": "Shim", "settings": []}]}
        """);
    swift.write(
        "answers/swiftmark-probes.show-dependencies",
        """
        {"dependencies": [{"identity": "app", "path": "$HERE/app"}, {"identity": "toys", "path": "$SCRATCH/checkouts/toys"}]}
        """);
    String web = "wasm32-unknown-wasip1";
    for (String triple : List.of("", web))
      for (String file :
          List.of("Magic/magic.swift", "Shim/shim.c", "Shim/include/module.modulemap"))
        swift.write(swift.planFolder(triple).resolve("described/build/checkouts/toys/" + file), "");

    Step macro = parts(tool("")).macros().get(0);
    swift.write("app/Kit/kit.swift", "// edited");

    assertThat(flags("main", tool(""))).contains(macro.path() + "#Magic");
    assertThat(parts(tool("")).macros()).map(Step::key).containsExactly(macro.key());
    assertThat(parts(tool(web)).macros()).map(Step::key).containsExactly(macro.key());
    assertThat(builds()).isEmpty();
  }

  /** Has Kit use a plugin, whose builds end like these, and then succeed. */
  private void buildsEnd(Completed... first) throws IOException {
    declareKit("\"pluginUsages\": [{\"plugin\": [\"Maker\", null]}]");
    var outcomes = new ArrayDeque<>(List.of(first));
    swift.building =
        command -> {
          if (!outcomes.isEmpty()) return outcomes.pop();
          Path scratch = after("--scratch-path", command);
          swift.write(scratch.resolve("plugins/outputs/app/Kit/Maker/made.swift"), "");
          return success(scratch.resolve("products") + "\n");
        };
  }

  private List<Command> builds() {
    return swift.commands.stream().filter(each -> each.words().contains("--target")).toList();
  }

  @Test
  void swiftBuildFindsItsOwnToolchainFirstAndIsStartedAgainAfterACrash() throws IOException {
    var crash = new Completed(139, false, "", "");
    buildsEnd(crash, crash);

    assertThat(tool("").libraries().get(0).sources().files()).containsKey("Kit/made.swift");
    assertThat(builds())
        .hasSize(3)
        .allMatch(build -> build.words().contains("swiftbuild"))
        .map(build -> build.environment().get("PATH"))
        .allMatch(path -> path.startsWith(folder.resolve("toolchain/bin") + ":"));
  }

  @Test
  void theDefaultBuildSystemServesWhereSwiftBuildCannotStart() throws IOException {
    buildsEnd(failure("error: Unexpected toolchain layout for Swift installation path"));

    assertThat(parts(tool("")).refusal()).isEmpty();
    assertThat(builds().get(1).words()).doesNotContain("--build-system");
  }

  @Test
  void anErrorOfTheBuildIsShownAtOnce() throws IOException {
    buildsEnd(failure("[3/100] Kit 1 / 9\nkit.swift:1: error: oops"));

    assertThatThrownBy(() -> tool("")).hasMessageEndingWith(":\nkit.swift:1: error: oops");
    assertThat(builds()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"url": "u", "requirement": {"exact": ["1.0.0"]}}                                     | url: "u", exact: "1.0.0"
          {"url": "u", "requirement": {"revision": ["abc"]}}                                    | url: "u", revision: "abc"
          {"identity": "a.b", "requirement": {"range": [{"lower_bound": "1", "upper_bound": "2"}]}} | id: "a.b", "1"..<"2"
          """)
  void aDependencyIsDeclaredAgainWithItsRequirement(String described, String arguments) {
    assertThat(ProbePackage.declaration(JsonMapper.shared().readTree(described)))
        .isEqualTo(".package(" + arguments + ")");
  }

  @Provide
  Arbitrary<String> answers() {
    return Arbitraries.of(
        "app.describe",
        "app.dump-package",
        "toys.describe",
        "toys.dump-package",
        "swiftmark-probes.show-dependencies");
  }

  @Provide
  Arbitrary<String> oddValues() {
    return Arbitraries.of("null", "7", "[]", "{}", "[[null]]", "\"\"", "\"x.y\"", "\"\\u0000\"");
  }

  @Property(seed = "1", tries = 100)
  void anAnswerOfAnotherShapeIsReadOrRefused(
      @ForAll("answers") String answer,
      @ForAll @IntRange(max = 1000) int place,
      @ForAll("oddValues") String odd)
      throws IOException {
    folder = Files.createTempDirectory("swiftpm").toRealPath();
    var share = new AcceptedShare("answers", 25);
    try {
      writePackages();
      Path file = folder.resolve("answers").resolve(answer);
      Files.writeString(file, withAValueReplaced(Files.readString(file), place, odd));
      assertThat(swift.benchmarks(".")).hasSizeLessThan(2);
      share.accepted();
    } catch (UserError | NoSuchFileException refused) {
      share.refused();
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  /** The place counts the texts and the innermost lists that are the value of a field. */
  private static String withAValueReplaced(String json, int place, String other) {
    List<MatchResult> values =
        Pattern.compile("(?<=: )(\"[^\"]*\"|\\[[^\\[\\]]*])").matcher(json).results().toList();
    MatchResult old = values.get(place % values.size());
    return json.substring(0, old.start()) + other + json.substring(old.end());
  }
}
