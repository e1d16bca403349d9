package dev.swiftmark.harness.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.base.UserError;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class DashboardTest {
  private static final Rules USUAL = Rules.DEFAULT;

  private final ByteArrayOutputStream said = new ByteArrayOutputStream();
  private RunFiles runs;
  private Path site;

  @BeforeEach
  void oneRun(@TempDir Path folder) throws IOException {
    runs = new RunFiles(folder.resolve("results"));
    site = folder.resolve("site");
    runs.store(night(0).run());
  }

  private static MadeUpRun night(int number) {
    return new MadeUpRun(number).exact("hello", "size", "B", 100);
  }

  private void build() throws IOException {
    new Dashboard(
            runs, USUAL, List::of, new Console(new PrintStream(said, true, UTF_8), false, false))
        .build(site);
  }

  private Map<Path, String> contents() throws IOException {
    Map<Path, String> all = new TreeMap<>();
    try (Stream<Path> files = Files.walk(site)) {
      for (Path file : files.filter(Files::isRegularFile).toList())
        all.put(file, Files.readString(file));
    }
    return all;
  }

  @Test
  void whatCannotBeShownIsNamedAndTheRestIsPublished() throws IOException {
    Path cut = Files.writeString(runs.store(night(1).run()), "{\"schema\":1,");
    Path shard = runs.store(night(2).run());
    Files.writeString(
        shard, Files.readString(shard).replace("\"shard\":null", "\"shard\":\"1/2\""));
    Path twice = runs.store(night(3).exact("hello", "size", "B", 7).run());
    Path features =
        Files.writeString(runs.folder().resolve("features.json"), "{\"features\":[{}]}");
    build();

    assertThat(said.toString(UTF_8))
        .contains(cut + " is cut short", shard + " is only shard 1/2", twice + " has several")
        .contains(features + " is no feature table", "shows 1 run.");
    assertThat(String.join("", contents().values()))
        .contains(cut.getFileName() + " is cut short")
        .doesNotContain(runs.folder().toString());
  }

  @Test
  void lastNightIsSetAgainstTheLastRunLikeIt() throws IOException {
    runs.store(new MadeUpRun(1).exact("by-hand", "size", "B", 1).run());
    runs.store(night(2).run());
    build();

    assertThat(new SiteData(site).read("index").at("/lanes/0/base/number").asInt(-1)).isZero();
    assertThat(new SiteData(site).outcome()).isEqualTo("pass");
  }

  @Test
  void aRenamedRunIsShownInItsPlaceUnlessTheFolderHasItAlready() throws IOException {
    Files.move(runs.store(night(1).run()), runs.folder().resolve("baseline.json"));
    Path original = runs.store(night(2).run());
    Path copy = Files.copy(original, runs.folder().resolve(RunFiles.idOf(original) + " (1).json"));
    Path other = Files.writeString(runs.folder().resolve("notes.json"), "{}");
    build();

    assertThat(new SiteData(site).read("runs").at("/1/file").asString()).endsWith("baseline.json");
    assertThat(said.toString(UTF_8))
        .contains(copy + " holds the same run as " + original.getFileName())
        .contains(other + " is not a swiftmark run file", "shows 3 runs.");
  }

  @Test
  void storedRunsOfTheFirstSchemaOpenWhole() throws IOException {
    Path stored = new RunFiles(Path.of("../results")).list().get(0);
    Files.delete(runs.latest());
    Files.copy(stored, runs.folder().resolve(stored.getFileName()));
    build();

    int results = JsonMapper.shared().readTree(stored).get("results").size();
    assertThat(new SiteData(site).read("runs/0").get("rows").size()).isEqualTo(results);
    assertThat(RunFiles.readHead(stored))
        .isEqualTo(RunFiles.read(stored).withResults(List.of()).withClaims(List.of()));
  }

  @Test
  void aFailedBuildLeavesTheSiteWhole() throws IOException {
    build();
    Map<Path, String> before = contents();
    runs.store(night(1).run());
    Files.writeString(runs.store(night(2).run()), "");
    Console failsMidway =
        new Console(
            new PrintStream(said) {
              @Override
              public void println(String line) {
                throw new IllegalStateException(line);
              }
            },
            false,
            false);

    assertThatThrownBy(() -> new Dashboard(runs, USUAL, List::of, failsMidway).build(site))
        .hasMessageStartingWith("Left out");
    assertThat(contents()).isEqualTo(before);
  }

  @Test
  void aBuildReplacesTheLastAndKeepsWhatOthersPutThere() throws IOException {
    build();
    Path domain = Files.writeString(site.resolve("CNAME"), "kept");
    List<Path> before = Folders.list(site);
    build();

    assertThat(Folders.list(site)).hasSameSizeAs(before).isNotEqualTo(before);
    assertThat(domain).hasContent("kept");
  }

  @Test
  void anotherFolderIsNeverOverwritten() throws IOException {
    Path page = Files.writeString(Files.createDirectory(site).resolve("index.html"), "mine");

    assertThatThrownBy(this::build).isInstanceOf(UserError.class).hasMessageContaining("--out");
    assertThat(contents()).isEqualTo(Map.of(page, "mine"));
  }

  @Test
  void thePreviewServesTheSiteAlone() throws IOException {
    build();
    Files.writeString(site.resolveSibling("beside.txt"), "private");
    try (Preview preview = new Preview(site)) {
      assertThat(preview.address().getHost()).isEqualTo("127.0.0.1");
      assertThat(status(preview, "")).isEqualTo(200);
      for (String path : List.of("../beside.txt", "%2e%2e/beside.txt", ".swiftmark-site", "none"))
        assertThat(status(preview, path)).as(path).isEqualTo(404);
    }
  }

  private static int status(Preview preview, String path) throws IOException {
    var url = URI.create(preview.address() + path).toURL();
    return ((HttpURLConnection) url.openConnection(Proxy.NO_PROXY)).getResponseCode();
  }
}
