package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectIT {
  private static final String PROGRAM =
      """
      protocol Pet { func legs() -> Int }
      class Dog: Pet { func legs() -> Int { 4 } }
      final class Tripod: Dog { override func legs() -> Int { 3 } }
      struct Hen: Pet { func legs() -> Int { 2 } }
      var last: Dog?
      @inline(never) func count(_ dog: Dog, _ pets: [any Pet], _ thing: Any) -> Int {
        last = dog
        let more = pets[0].legs()
        return thing is Hen ? more : dog.legs()
      }
      @inline(never) func minus(_ a: Int, _ b: Int) -> Int { a &- b }
      print(count(Tripod(), [Hen()], "</div><script>alert(1)</script>"))
      print(minus(CommandLine.arguments.count, Int(CommandLine.argc)))
      """;

  @TempDir Path folder;
  private Swiftmark swiftmark;

  @BeforeEach
  void write() throws IOException {
    swiftmark = Swiftmark.in(folder).write("pets.swift", PROGRAM);
  }

  private Swiftmark.Outcome inspect(String line) throws Exception {
    return swiftmark.run("inspect --toolchain debian:sid " + line);
  }

  private String shown(String line) throws Exception {
    return inspect(line).expect(0).printed();
  }

  @Test
  void eachStageShowsOneFunctionDemangledWithItsCountsAndItsSource() throws Exception {
    String text = shown("pets.swift --function count --stage ast,silgen,sil,ir,asm");

    List<String> stages = List.of(text.split("(?m)^(?=# \\w+ of pets)"));
    assertThat(stages).hasSize(5).noneMatch(stage -> stage.contains("minus"));
    assertThat(stages.get(0)).contains("=== count(_:_:_:)", "(assign_expr");
    assertThat(stages.subList(1, 5))
        .allSatisfy(stage -> assertThat(stage).contains("// pets.swift:9  return thing is Hen"));
    assertThat(stages.get(2))
        .containsPattern(
            "count\\(Dog, \\[Pet], Any\\) -> Int  \\[retains .*vtable 1, witness 1, casts 1]");
    assertThat(stages.subList(3, 5))
        .allSatisfy(stage -> assertThat(stage).contains("indirect 2, casts 1]"));
    assertThat(text).doesNotContain("$s4main", "\u001b", "!dbg", ".loc\t", ", scope ");
  }

  @Test
  void aBoardsAssemblyGivesNoCountOfWhatWasInlined() throws Exception {
    assertThat(
            shown("arc/borrowed --function register --target embedded-cortex-m4 --stage sil,asm"))
        .contains("=== Kennel.register(Dog) -> ()  [retains 1]", "push ", "\nindirect  function\n")
        .doesNotContain("$e4main");
  }

  @Test
  void theTreesOfAllAProgramsFilesAreShown() throws Exception {
    swiftmark
        .write("app/main.swift", "print(one())")
        .write("app/a/é.swift", "func one() -> Int { 1 }");

    assertThat(shown("app --stage ast")).contains("=== one()", "=== main");
  }

  @Test
  void aPackagesLibraryIsShownByName() throws Exception {
    swiftmark
        .write(
            "kit/Package.swift",
            """
            // swift-tools-version:5.9
            import PackageDescription
            let package = Package(name: "kit", targets: [
              .target(name: "Lib"), .executableTarget(name: "tool", dependencies: ["Lib"])])
            """)
        .write("kit/Sources/Lib/One.swift", "public func one() -> Int { 1 }")
        .write("kit/Sources/Lib/Two.swift", "public func two() -> Int { one() + 1 }")
        .write("kit/Sources/tool/main.swift", "import Lib\nprint(two())");

    assertThat(shown("kit --module Lib --function two --stage ast,asm"))
        .contains("=== two()", "=== Lib.two() -> Int", "// Sources/Lib/Two.swift:1");
    assertThat(inspect("kit --module Lob").expect(2).stderr()).contains("Did you mean 'Lib'?");
  }

  @Test
  void aDiffShowsTheRetainThatGoesAndNotTheRenumbering() throws Exception {
    String text = shown("arc/borrowed --function register --diff arc/consuming");

    assertThat(text.lines().filter(line -> line.matches("[-+]  .*")))
        .containsExactly("-  strong_retain %_");
    assertThat(text).containsPattern("\n 1 -> 0 .* Kennel.register");
  }

  @Test
  void movedCodeIsNoDifferenceButSwappedOperandsAre() throws Exception {
    swiftmark
        .write("moved.swift", "// A comment.\n\n" + PROGRAM)
        .write("swapped.swift", PROGRAM.replace("a &- b", "b &- a"));

    assertThat(shown("pets.swift --diff moved.swift --stage ast,silgen,sil,ir,asm").lines())
        .filteredOn("No difference."::equals)
        .hasSize(5);
    assertThat(shown("pets.swift --diff swapped.swift --stage ir"))
        .contains("=== minus(Int, Int) -> Int", "Functions that differ: 1 of ");
  }

  @Test
  void twoToolchainsPrintTheSameSilAlikeAndTwoLevelsDoNot() throws Exception {
    String register = "arc/borrowed --function register ";

    assertThat(shown(register + "--stage silgen --diff toolchain=debian:trixie"))
        .contains("debian:trixie")
        .endsWith("No difference.\n");
    assertThat(shown(register + "--diff opt=Onone")).endsWith("Functions that differ: 1 of 1.\n");
  }

  @Test
  void thePageLinksEveryStageToTheSourceAndKeepsTextAsText() throws Exception {
    inspect("pets.swift --html page.html").expect(0);

    String page = Files.readString(folder.resolve("page.html"));
    assertThat(List.of(page.split("<section ")).subList(1, 7))
        .allSatisfy(pane -> assertThat(pane).contains("data-link=\"0-9\""));
    assertThat(page)
        .contains("&lt;/div&gt;&lt;script&gt;alert(1)")
        .containsOnlyOnce("<script")
        .doesNotContain(" src=", " href=", "url(");
    assertThat(shown("pets.swift --html --stage sil"))
        .contains("id=\"sil\"")
        .doesNotContain("id=\"ir\"");
  }

  @Test
  void badInputNamesTheRemedy() throws Exception {
    swiftmark.write("broken.swift", "let x: Int = \"\"");

    assertThat(inspect("pets.swift --function minsu").expect(2).stderr())
        .contains("The nearest are: minus, ");
    assertThat(inspect("pets.swift --stage llvm").expect(2).stderr())
        .contains("Valid: ast, silgen, sil, ir, asm.");
    assertThat(inspect("arc").expect(2).stderr()).contains("--program arc/borrowed.");
    assertThat(inspect("pets.swift --opt O,Osize").expect(2).stderr()).contains("--diff opt=");
    assertThat(inspect("pets.swift --html broken.swift").expect(2).stderr()).contains(".html");
    assertThat(inspect("broken.swift").expect(3).stderr()).contains("broken.swift:1:14: error:");
  }
}
