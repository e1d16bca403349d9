package dev.swiftmark.toolchains;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.download.Check;
import dev.swiftmark.toolchains.download.Downloads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FullDiskTest {
  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskIsNamedAsSuchAndKeepsNoPartOfTheInstall(@TempDir Path folder) throws IOException {
    Path archive = Files.writeString(folder.resolve("archive"), "content");
    Store.Installer installer =
        new Store.Installer() {
          @Override
          public Map<String, String> fetch(Path into) throws IOException {
            Path full = Files.createSymbolicLink(into.resolve("part"), Path.of("/dev/full"));
            new Downloads(Console.silent())
                .stream(
                    archive.toUri(),
                    Check.hash("SHA-256", "never reached"),
                    bytes -> Files.write(full, bytes.readAllBytes()));
            return Map.of();
          }

          @Override
          public Map<String, String> settle(Path into) {
            return Map.of();
          }
        };
    Home home = new Home(folder.resolve("home"));

    assertThatThrownBy(() -> new Store(home, Console.silent()).obtain("swift", installer))
        .hasMessageContainingAll(home.store().toString(), "No space left", installer.room());
    assertThat(home.store()).isEmptyDirectory();
  }
}
