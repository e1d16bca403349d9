package dev.swiftmark.harness.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DependencyFilesTest {

  @Test
  void compilersEscapeNamesForMake() {
    assertThat(
            DependencyFiles.inRules(
                "a.o : a.swift /x\\ y/m$$\\#.h\nb.o : a.swift /x\\ y/m$$\\#.h\n"))
        .containsExactly("a.swift", "/x y/m$#.h");
    assertThat(DependencyFiles.inRules("native.o: /a.c \\\n  /b:c.h /d.h\n"))
        .containsExactly("/a.c", "/b:c.h", "/d.h");
  }

  @Test
  void goldEscapesNothingAndLldDoes() {
    assertThat(
            DependencyFiles.inLinkersRule("main: \\\n  /x y/libg.a \\\n  main.o\n\n/x y/libg.a:\n"))
        .containsExactly("/x y/libg.a", "main.o");
    assertThat(DependencyFiles.inLinkersRule("main: \\\n /x\\ y/libg.a\n\n/x\\ y/libg.a:\n"))
        .containsExactly("/x y/libg.a");
  }

  @Test
  void aTraceNamesArchivesWithTheirMembers(@TempDir Path folder) throws IOException {
    String archive = Files.createFile(folder.resolve("lib (1).a")).toString();
    String trace = "main.o\n%1$s(f.o)\n(%1$s)g.o\n-lf (%1$s)\n%1$s\n%1$s: warning: old\n";

    assertThat(DependencyFiles.inTrace(trace.formatted(archive))).containsOnly(archive).hasSize(4);
  }

  @Test
  void applesLinkerAlsoListsWhatItMissedAndWrote() {
    assertThat(
            DependencyFiles.inAppleRecords(
                "\0ld-1\0\u0010/lib/libf.a\0\u0011/lib/libf.dylib\0@main\0"))
        .containsExactly("/lib/libf.a");
  }
}
