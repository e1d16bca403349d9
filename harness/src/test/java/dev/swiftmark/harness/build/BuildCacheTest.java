package dev.swiftmark.harness.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.build.InputReport;
import dev.swiftmark.targets.build.InputReport.Format;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Cache;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.LocalHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The compiler is a script, which copies the first lib.h on its search path and reports it. */
class BuildCacheTest {
  private static final String COMPILER =
      """
      echo run >>"$RUNS"
      for word; do case $word in @*) set -- "$@" $(cat "${word#@}") ;; esac; done
      for word; do
        header=${word#-I}/lib.h
        if [ -f "$header" ]; then cat "$header" >out; echo "out: $header /usr/lib/os-release" >out.d; exit; fi
      done
      exit 1
      """;

  @TempDir Path folder;
  private Toolchain toolchain;

  @BeforeEach
  void start() throws IOException {
    var identity = new Toolchain.Identity("t", "6", "", false, "", "f", Map.of());
    Path resources = folder.resolve("toolchain/usr/lib/swift");
    toolchain =
        new Toolchain(
            new LocalHost(Console.silent()),
            folder,
            folder,
            folder,
            resources,
            Map.of(),
            null,
            identity);
    write("b/lib.h", "one");
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private Step step(Format format, String script, Object... words) {
    Command command =
        Command.of("sh", "-c", script, "sh")
            .with(words)
            .withEnvironment(Map.of("RUNS", folder + "/runs"));
    return Step.of(toolchain, "Compiling", "out").run(command, InputReport.of(format)).build();
  }

  private Step compile(String script, Object... more) {
    return step(
        Format.SWIFTC,
        script,
        List.of(more),
        "-I" + folder.resolve("a"),
        "-I" + folder.resolve("b"));
  }

  private Step link(Step object) {
    return Step.of(toolchain, "Linking", "main")
        .after(List.of(object))
        .run(Command.of("cp", object.path(), "main"))
        .build();
  }

  /** Each command has one of its own. */
  private BuildCache cache() {
    return new BuildCache(new Cache(folder.resolve("home/cache")));
  }

  private Path program(Object... flags) throws IOException {
    return cache().build(link(compile(COMPILER, flags)));
  }

  private int runs() throws IOException {
    return Files.readAllLines(folder.resolve("runs")).size();
  }

  @Test
  void anEditRebuildsAllThatFollowsAndLeavesTheOldProduct() throws IOException {
    Path before = program();
    write("b/lib.h", "another");

    assertThat(program()).hasContent("another");
    assertThat(before).hasContent("one");
  }

  @Test
  void nothingRunsWhileTheContentIsOneThatWasBuilt() throws IOException {
    Path first = program();
    write("b/lib.h", "two");
    Path second = program();
    write("b/notes.txt", "of no concern");

    assertThat(program()).isEqualTo(second);
    write("b/lib.h", "one");
    assertThat(program()).isEqualTo(first);
    assertThat(runs()).isEqualTo(2);
  }

  @Test
  void anEditThatKeepsTheSizeAndTheTimeIsSeenByTheModuleCacheToo() throws IOException {
    Step step = compile("echo $1 >modules\n" + COMPILER, Step.moduleCacheOf(toolchain));
    String modules = Files.readString(cache().build(step).resolveSibling("modules"));
    write("b/lib.h", "longer");
    assertThat(cache().build(step).resolveSibling("modules")).hasContent(modules);

    FileTime time = Files.getLastModifiedTime(folder.resolve("b/lib.h"));
    Files.setLastModifiedTime(write("b/lib.h", "LONGER"), time);

    Path product = cache().build(step);
    assertThat(product).hasContent("LONGER");
    assertThat(product.resolveSibling("modules")).content().isNotEqualTo(modules);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aFileThatHidesAnotherIsSeen(boolean folderExists) throws IOException {
    if (folderExists) write("a/other.txt", "");
    program();
    write("a/lib.h", "nearer");

    assertThat(program()).hasContent("nearer");
  }

  @Test
  void aResponseFileAndTheFoldersInItAreInputs() throws IOException {
    write("c/lib.h", "third");
    Path flags = write("flags", "-I" + folder.resolve("b"));
    Step step = step(Format.SWIFTC, COMPILER, "@" + flags);
    cache().build(step);

    write("flags", "-I" + folder.resolve("a") + " -I" + folder.resolve("c"));
    assertThat(cache().build(step)).hasContent("third");
    write("a/lib.h", "nearer");
    assertThat(cache().build(step)).hasContent("nearer");
  }

  @Test
  void aFileThatChangesDuringTheBuildIsBuiltAgainOnce() throws IOException {
    String editing = "trap 'sleep 0.05; grep -q two $header || printf two >$header' EXIT\n";
    Step step = compile(editing + COMPILER);

    assertThat(cache().build(step)).hasContent("one");
    assertThat(cache().build(step)).hasContent("two");
    assertThat(cache().build(step)).hasContent("two");
    assertThat(runs()).isEqualTo(2);
  }

  @Test
  void aStepThatWasTrimmedAndBuiltAnewIsLinkedAnew() throws IOException {
    program();
    Files.delete(cache().build(compile(COMPILER)));
    write("b/lib.h", "two");

    assertThat(program()).hasContent("two");
  }

  @Test
  void aDamagedRecordCostsOneBuild() throws IOException {
    Files.writeString(cache().build(compile(COMPILER)).resolveSibling(".done"), "");

    assertThat(program()).hasContent("one").isEqualTo(program());
    assertThat(runs()).isEqualTo(2);
  }

  @Test
  void aToolThatCannotReportIsNeverTrusted() throws IOException {
    Step step = compile("cat \"${2#-I}/lib.h\" >out");
    cache().build(step);
    write("b/lib.h", "two");

    assertThat(cache().build(step)).hasContent("two");
  }

  @Test
  void anOldLinkerIsTraced() throws IOException {
    String linker =
        "[ $2 = --trace ] || { echo $2: unknown option; exit 1; }; cat $1/lib.h >out; echo"
            + " \"$1/lib.h(a.o)\"";
    Step step = step(Format.ELF_LINKER, linker, folder.resolve("b"));
    BuildCache cache = cache();
    cache.build(step);

    assertThat(cache.outsideInputs(step)).containsOnlyKeys(folder.resolve("b/lib.h"));
  }

  @Test
  void theOutsideInputsAreTheUsersFilesReadWhole() throws IOException {
    Step program = link(compile(COMPILER));
    Path header = write("b/lib.h", " ".repeat(2 << 20) + "a");
    BuildCache before = cache();
    before.build(program);
    write("b/lib.h", " ".repeat(2 << 20) + "b");
    BuildCache after = cache();
    after.build(program);

    assertThat(after.outsideInputs(program))
        .containsOnlyKeys(header)
        .isNotEqualTo(before.outsideInputs(program));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ld.lld: error: failed to write output 'main': Disk quota exceeded",
        "ld: write() failed: Disc quota exceeded",
        "clang: error: unable to execute command: File size limit exceeded",
        "<unknown>:0: error: cannot write main.o: File too large"
      })
  void aLackOfRoomIsNoFailureOfTheProgram(String message) {
    assertThatThrownBy(() -> cache().build(compile("echo \"$1\" >&2; exit 1", message)))
        .isInstanceOfSatisfying(
            IOException.class, failure -> assertThat(UserError.isFullDisk(failure)).isTrue());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "main.swift:1:8: error: File too large",
        "1 | f(\"Disk quota exceeded\")",
        "Stack dump:"
      })
  void aProgramsOwnErrorStaysItsFailure(String message) {
    assertThatThrownBy(() -> cache().build(compile("echo \"$1\" >&2; exit 1", message)))
        .isInstanceOf(NotMeasured.class);
  }
}
