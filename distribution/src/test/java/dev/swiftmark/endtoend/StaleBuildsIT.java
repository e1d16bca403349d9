package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the real compiler and linker report. {@code BuildCacheTest} has the rest. */
class StaleBuildsIT {
  @TempDir Path folder;

  private List<Double> allocations() throws Exception {
    String flags =
        " -import-objc-header include/bridge.h -Imodule -Llib -lcount".replace(" ", " -Xswiftc ");
    return Swiftmark.in(folder)
        .measure("p.swift --metric allocations" + flags)
        .expect(0)
        .scores("p", "allocations");
  }

  /** The linker takes an object file under an archive's name. */
  private void archive(int value) throws Exception {
    Swiftmark swiftmark =
        Swiftmark.in(folder).write("lib/count.c", "int linked(void) { return " + value + "; }");
    swiftmark.shell(
        "'%s/usr/libexec/swift/bin/clang' -c lib/count.c -o lib/libcount.a"
            .formatted(StandIns.installSid(swiftmark)));
  }

  @Test
  void headersAndLibrariesThatNoFlagNamesAreFollowed() throws Exception {
    Swiftmark swiftmark =
        Swiftmark.in(folder)
            .write("include/bridge.h", "#include \"../src/a.h\"")
            .write("src/a.h", "#define A 1\nint linked(void);")
            .write("module/module.modulemap", "module B [system] { header \"../src/b.h\" }")
            .write("src/b.h", "#define B_ 10")
            .write(
                "p.swift",
                """
                import B
                final class Box {}
                var kept: Box?
                @inline(never) func make() { kept = Box() }
                for _ in 0..<A + B_ + linked() { make() }
                """);
    archive(100);
    assertThat(allocations()).containsExactly(111.0);

    FileTime time = Files.getLastModifiedTime(folder.resolve("src/b.h"));
    swiftmark.write("src/b.h", "#define B_ 20");
    Files.setLastModifiedTime(folder.resolve("src/b.h"), time);
    assertThat(allocations()).containsExactly(121.0);

    archive(200);
    assertThat(allocations()).containsExactly(221.0);
  }
}
