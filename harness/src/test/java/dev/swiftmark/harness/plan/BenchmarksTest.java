package dev.swiftmark.harness.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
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
    return Benchmarks.find(List.of(names), folder).stream()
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
  void differentProgramsOfOneNameBothStay() throws IOException {
    write("old/x.swift", "1");
    write("new/x.swift", "2");

    assertThat(find("old/x.swift", "new/x.swift", "old/x.swift"))
        .containsExactly("x[x.swift]", "x (new/x.swift)[x.swift]");
  }

  @Test
  void builtInNamesAreGroupsOrPrograms() throws IOException {
    assertThat(find("arc")).contains("arc/consuming[consuming.swift]").hasSizeGreaterThan(1);
    assertThatThrownBy(() -> find("arc/consumng")).hasMessageContaining("'arc/consuming'");
  }
}
