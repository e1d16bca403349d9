package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The plain archive, and the files that both archives have. */
class PackagingIT {
  private static Path plain;

  @TempDir Path folder;

  @BeforeAll
  static void unpack(@TempDir Path shared) throws Exception {
    Swiftmark.in(shared).with("ARCHIVE", Swiftmark.ARCHIVE).shell("tar -xzf \"$ARCHIVE\"");
    plain = shared.resolve(Swiftmark.NAME).resolve("bin/swiftmark");
  }

  /** This one, and the one that JAVA_HOME_25 names. */
  private static List<String> javaHomes() {
    String newer = System.getenv("JAVA_HOME_25");
    Needs.that(newer != null, "JAVA_HOME_25 is not set.");
    return Stream.of(newer, System.getProperty("java.home")).distinct().toList();
  }

  @Test
  void aReadOnlyCopyBehindALinkServesAUserWithAnEmptyHome() throws Exception {
    Needs.slowTestsAskedFor();
    Swiftmark here = Swiftmark.in(folder).with("ARCHIVE", Swiftmark.ARCHIVE);
    here.shell(
        """
        mkdir 'opt β' bin home && tar -xzf "$ARCHIVE" -C 'opt β' && chmod -R a-w 'opt β'
        ln -s "$PWD/opt β"/*/bin/swiftmark bin/swiftmark && chmod 755 . && chmod 777 home
        """);
    String asUser =
        System.getProperty("user.name").equals("root")
            ? "setpriv --reuid=65534 --regid=65534 --clear-groups"
            : "";
    for (String java : javaHomes()) {
      String swiftmark =
          "cd home && %s env -i HOME=\"$PWD\" JAVA_HOME='%s' PATH=\"$PWD/../bin:/usr/bin:/bin\" swiftmark "
              .formatted(asUser, java);
      var first =
          here.script(
                  swiftmark
                      + "run arc/cycle --target linux-static --toolchain debian:sid --format json")
              .expect(0);
      assertThat(first.scores("arc/cycle", "leaks")).containsExactly(2000.0);
      assertThat(first.stderr())
          .containsOnlyOnce("Preparing")
          .doesNotContainIgnoringCase("warning");

      var second = here.script(swiftmark + "report").expect(0);
      assertThat(second.stdout()).containsPattern("leaks.*\narc/cycle .* 2000 ");
      assertThat(second.stderr()).isEmpty();
    }
    assertThat(folder.resolve("home/.cache/swiftmark/launcher").toFile().list())
        .hasSameSizeAs(javaHomes());
    here.shell("chmod -R u+w 'opt β'");
  }

  @Test
  void aCommandLoadsItsClassesFromTheArchiveAndNoneThatItDoesNotUse() throws Exception {
    Swiftmark.in(folder)
        .with("PLAIN", plain)
        .shell(
            """
            "$PLAIN" --version && export _JAVA_OPTIONS=-Xlog:class+load:file=loaded.txt &&
            "$PLAIN" run launch/empty --metric size --toolchain debian:sid --target linux-dynamic
            """);
    List<String> loaded = Files.readAllLines(folder.resolve("loaded.txt"));
    assertThat(
            loaded.stream()
                .filter(line -> line.contains("cli.RunCommand source: shared objects file")))
        .hasSize(1);
    assertThat(
            loaded.stream()
                .filter(
                    line ->
                        line.matches(".*(okhttp3|org.testcontainers|bouncycastle|dashboard\\.).*")))
        .isEmpty();
  }

  @Test
  void withoutAFitJavaItSaysWhatToInstall() throws Exception {
    StandIns.program(
        folder.resolve("old/bin/java"), "echo UnsupportedClassVersionError >&2; exit 1");
    for (String home : List.of("old", "absent")) {
      assertThat(
              Swiftmark.in(folder)
                  .with("JAVA_HOME", folder.resolve(home))
                  .with("PLAIN", plain)
                  .script("\"$PLAIN\" list")
                  .expect(2)
                  .stderr())
          .contains("needs Java 17 or later")
          .hasLineCount(1);
    }
  }

  @Test
  void theShellCompletesCommandsOptionsAndValues() throws Exception {
    assertThat(completions("da")).containsExactly("dashboard");
    assertThat(completions("toolchain i")).containsExactly("install");
    assertThat(completions("run --metr")).containsExactly("--metric");
    assertThat(completions("compare --target linux-st"))
        .containsExactly("linux-static-stdlib", "linux-static");
  }

  private List<String> completions(String words) throws Exception {
    String script =
        """
        . "$SHARE/bash-completion/completions/swiftmark"
        COMP_LINE='swiftmark %s' && COMP_WORDS=($COMP_LINE) && COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_swiftmark && printf '%%s\\n' "${COMPREPLY[@]}"
        """;
    return withShare().script(script.formatted(words)).expect(0).stdout().lines().toList();
  }

  @Test
  void theManPageRendersWithoutAWarning() throws Exception {
    Needs.program("groff");
    var page =
        withShare()
            .script("groff -ww -man -Tascii -P-cbou \"$SHARE/man/man1/swiftmark.1\"")
            .expect(0);
    assertThat(page.stderr()).isEmpty();
    assertThat(page.stdout())
        .contains(
            "swiftmark compare BASE CANDIDATE [WHAT...]",
            "swiftmark cache clear",
            "Such as 5% for");
  }

  private Swiftmark withShare() {
    return Swiftmark.in(folder)
        .with("SHARE", Swiftmark.LAUNCHER.resolve("../../share").normalize());
  }
}
