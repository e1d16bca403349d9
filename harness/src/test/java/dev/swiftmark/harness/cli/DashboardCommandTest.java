package dev.swiftmark.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.toolchains.base.UserError;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class DashboardCommandTest {
  @Test
  void aMistypedFolderIsRefusedBeforeTheSiteIsTouched(@TempDir Path folder) {
    Path site = folder.resolve("site");
    DashboardCommand command =
        CommandLine.populateCommand(
            new DashboardCommand(), "--results=" + folder.resolve("reslts"), "--out=" + site);

    assertThatThrownBy(command::call)
        .isInstanceOf(UserError.class)
        .hasMessageContainingAll("reslts", "--results");
    assertThat(site).doesNotExist();
  }
}
