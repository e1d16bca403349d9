package dev.swiftmark.harness.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchmarksTest {
  @TempDir Path folder;

  private void write(String name, String text) throws IOException {
    FileUtils.write(folder.resolve(name).toFile(), text, UTF_8);
  }

  private List<String> find(String... names) throws IOException {
    return Benchmarks.find(List.of(names), Project.around(folder)).stream()
        .map(each -> each.name() + each.sources().files().keySet())
        .toList();
  }

  @Test
  void aFolderWithOneEntryPointIsOneProgramAndAnyOtherIsACollection() throws IOException {
    write("all/app/App.swift", "@main struct App {}");
    write("all/app/parts/Part.swift", "");
    write("all/one.swift", "");
    write("all/Two.SWIFT", "");
    write("all/.build/hidden.swift", "");

    assertThat(find("all"))
        .containsExactly(
            "all/Two[Two.swift]", "all/one[one.swift]", "all/app[App.swift, parts/Part.swift]");
  }

  @Test
  void aProgramsFolderGivesItsCAndWhatThatIncludesButNoOtherProgram() throws IOException {
    write("fw/main.swift", "");
    write("fw/src/crc.c", "#include \"crc.def\"\n#ifdef TEST\nint main(void) {}\n#endif");
    write("fw/src/crc.def", "");
    write("fw/font.S", ".incbin \"data/font.bin\"");
    write("fw/data/font.bin", "");
    write("fw/include/crc.h", "");
    write("fw/firmware.bin", "");
    write("fw/tools/generate.c", "int main(int count, char **words)\n{ return 0; }");
    write("fw/build/CMakeCache.txt", "");
    write("fw/build/generated/version.c", "");

    assertThat(find("fw"))
        .containsExactly(
            "fw[data/font.bin, font.S, include/crc.h, main.swift, src/crc.c, src/crc.def]");
    assertThat(find("fw/main.swift")).containsExactly("fw/main[main.swift]");
  }

  @Test
  void aMainInCIsTheEntryPointOnlyOfSwiftThatCCanCall() throws IOException {
    write("fw/main.c", "int main(void) {}");
    write("fw/App.swift", "@_cdecl(\"run\") func run() {}");
    write("rivals/sort.c", "int main(void) {}");
    write("rivals/sort.swift", "print(1)");

    assertThat(find("fw", "rivals"))
        .containsExactly("fw[App.swift, main.c]", "rivals/sort[sort.swift]");
  }

  @Test
  void theMainOfAVendorsProjectIsFoundBelowTheTopAndThoseOfItsTestsAreLeftOut() throws IOException {
    write("cube/Swift/App.swift", "@c public func step() {}");
    write("cube/Core/Src/main.c", "int main(void) { step(); }");
    write("cube/test/uart.c", "int main(void) {}");
    write("flat/App.swift", "@_cdecl(\"run\") func start() {}");
    write("flat/main.c", "int main(void) { run(); }");
    write("flat/test/main.c", "int main(void) {}");

    assertThat(find("cube", "flat"))
        .containsExactly("cube[Core/Src/main.c, Swift/App.swift]", "flat[App.swift, main.c]");
  }

  @Test
  void aFolderOfProgramsIsNotJoinedByTheMainOfOne() throws IOException {
    write("all/callback.swift", "@_cdecl(\"order\") func order() {}");
    write("all/in-c/main.c", "int main(void) {}");
    write("all/fw/App.swift", "@_cdecl(\"run\") func start() {}");
    write("all/fw/src/main.c", "int main(void) { run(); }");

    assertThat(find("all"))
        .containsExactlyInAnyOrder("all/callback[callback.swift]", "all/fw[App.swift, src/main.c]");
  }

  @Test
  void aNameIsThePathFromTheRootHoweverItIsAskedFor() throws IOException {
    write("swiftmark.toml", "");
    write("deep/Benchmarks/b.swift", "1");
    write("deep/Benchmarks/c.swift", "2");
    Path link =
        Files.createSymbolicLink(folder.resolveSibling(folder.getFileName() + "-link"), folder);

    try {
      for (String asked :
          List.of(
              ".",
              "deep",
              "deep/Benchmarks/",
              "./deep/../deep/Benchmarks/b.swift",
              folder + "/deep/Benchmarks/b.swift",
              link + "/deep/Benchmarks/b.swift"))
        assertThat(find(asked)).as(asked).contains("deep/Benchmarks/b[b.swift]");
    } finally {
      Files.delete(link);
    }
    assertThat(
            Benchmarks.find(List.of("b.swift"), Project.around(folder.resolve("deep/Benchmarks"))))
        .extracting(Benchmark::name)
        .containsExactly("deep/Benchmarks/b");
  }

  @Test
  void programsOutsideTheRootHaveTheirOwnNamesAndBothStay() throws IOException {
    write("old/x.swift", "1");
    write("new/x.swift", "2");

    assertThat(
            Benchmarks.find(
                List.of("../old/x.swift", "../new/x.swift", "../old/x.swift"),
                Project.around(Files.createDirectory(folder.resolve("here")))))
        .extracting(Benchmark::name)
        .containsExactly("x", "x (../new/x.swift)");
  }

  @Test
  void builtInNamesAreGroupsOrPrograms() throws IOException {
    assertThat(find("arc")).contains("arc/consuming[consuming.swift]").hasSizeGreaterThan(1);
    assertThatThrownBy(() -> find("arc/consumng")).hasMessageContaining("'arc/consuming'");
  }
}
