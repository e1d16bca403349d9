package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kills, rivals and a full disk, each in a home of its own that borrows the toolchains. */
class FaultsIT {
  /** For each kind of work. {@code -Dswiftmark.kills=N} asks for more. */
  private static final int KILLS = Integer.getInteger("swiftmark.kills", 1);

  private static final String RUN =
      "run dogs.swift --toolchain debian:sid --target linux-static --opt Onone --format json"
          + " --metric ";

  @TempDir Path folder;
  private final Random random = new Random(KILLS);
  private Path sid;
  private Swiftmark swiftmark;
  private int dogs;

  @BeforeEach
  void borrowToolchains() throws Exception {
    sid = StandIns.installSid(Swiftmark.in(folder));
    Path home = Files.createDirectories(folder.resolve("own home"));
    Files.createSymbolicLink(home.resolve("store"), sid.getParent());
    swiftmark = Swiftmark.in(folder).with("SWIFTMARK_HOME", home);
    edit();
  }

  /** A program that no cache has seen, and whose count says which it is. */
  private void edit() throws IOException {
    swiftmark.write(
        "dogs.swift",
        "final class Dog { var friend: Dog? }\nfor _ in 0..<%d { let dog = Dog(); dog.friend = dog }\n"
            .formatted(dogs += 100));
  }

  private void assertCounted(Swiftmark.Outcome run) {
    assertThat(run.expect(0).scores("dogs", "leaks")).containsExactly((double) dogs);
  }

  private interface Work {
    void run() throws Exception;
  }

  /** SIGKILL, at random points of the time that the command takes when it is left alone. */
  private void killRepeatedly(String line, Work before, Work next) throws Exception {
    before.run();
    swiftmark.run(line).expect(0);
    before.run();
    long start = System.nanoTime();
    swiftmark.run(line).expect(0);
    int milliseconds = (int) ((System.nanoTime() - start) / 1_000_000);
    for (int killed = 0; killed < KILLS; ) {
      before.run();
      Map<Path, String> stored = storedRuns();
      var started = swiftmark.start(line);
      Thread.sleep(random.nextInt(milliseconds));
      started.process().destroyForcibly();
      if (started.await().status() == 137) killed++;
      Swiftmark.waitUntil(() -> processesHere().isEmpty());
      assertThat(storedRuns()).containsAllEntriesOf(stored);
      next.run();
    }
  }

  /** Each is read, which fails for one that is half written. */
  private Map<Path, String> storedRuns() throws IOException {
    Map<Path, String> runs = new HashMap<>();
    for (Path file : new RunFiles(folder.resolve("results")).list())
      runs.put(file, RunFiles.toJson(RunFiles.read(file)));
    return runs;
  }

  /** Whatever swiftmark starts works in the current folder, or in its home. */
  private List<ProcessHandle> processesHere() {
    return ProcessHandle.allProcesses()
        .filter(
            each -> {
              try {
                return Files.readSymbolicLink(Path.of("/proc/" + each.pid() + "/cwd"))
                    .startsWith(folder);
              } catch (IOException gone) {
                return false;
              }
            })
        .toList();
  }

  @Test
  void aKilledInstallIsNeverUsedAndTheNextWorks() throws Exception {
    try (var mirror = StandIns.mirrorIn(folder.resolve("mirror"))) {
      mirror.limitTo(2.0 * (double) Files.size(new StandIns(mirror, sid).toolchain("6.2.3")));
      swiftmark = swiftmark.using(mirror);
      killRepeatedly(
          "toolchain install 6.2.3",
          () -> swiftmark.run("toolchain remove 6.2.3"),
          () -> {
            swiftmark.run("toolchain install 6.2.3").expect(0);
            assertThat(folder.resolve("home/store/swift-6.2.3/usr/share/padding")).hasSize(100_000);
          });
    }
  }

  @Test
  void aKilledBuildLeavesNothingHalfMade() throws Exception {
    killRepeatedly(
        RUN + "size,leaks", this::edit, () -> assertCounted(swiftmark.run(RUN + "size,leaks")));
  }

  @Test
  void aKilledRunCostsNoStoredOne() throws Exception {
    killRepeatedly(
        RUN + "wall,leaks --forks 30",
        () -> {},
        () -> assertCounted(swiftmark.run(RUN + "wall,leaks")));
  }

  @Test
  void aKilledPublishLeavesAWholeSite() throws Exception {
    swiftmark
        .with("RUNS", Path.of("../results").toAbsolutePath())
        .shell("set -- \"$RUNS\"/2*; mkdir results; cp \"$1\" \"$2\" results");
    killRepeatedly(
        "dashboard",
        () -> {},
        () -> {
          assertSiteIsWhole();
          swiftmark.run("dashboard").expect(0);
          assertSiteIsWhole();
          assertThat(folder.resolve("site").toFile().list()).hasSize(3);
        });
  }

  private void assertSiteIsWhole() throws IOException {
    Path site = folder.resolve("site");
    List<Path> assets =
        Pattern.compile("\"(swiftmark-\\w+/[^\"]+)\"")
            .matcher(Files.readString(site.resolve("index.html")))
            .results()
            .map(found -> site.resolve(found.group(1)))
            .toList();
    assertThat(assets).isNotEmpty().allMatch(Files::exists);
    assertThat(site.resolve(site.relativize(assets.get(0)).getName(0)).resolve("data/index.js"))
        .content()
        .endsWith(");\n");
  }

  @Test
  void aCompilerThatWouldRunForLongEndsWithAKilledSwiftmark() throws Exception {
    StandIns.program(
        folder.resolve("slow/bin/swiftc"),
        "case $* in *dogs.swift*) touch '%s/began'; sleep 600 & wait;; esac\nexec '%s/usr/bin/swiftc' \"$@\""
            .formatted(folder, sid));
    var started =
        swiftmark.start("run dogs.swift --toolchain slow --target linux-dynamic --metric size");
    Swiftmark.waitUntil(() -> Files.exists(folder.resolve("began")));
    started.process().destroyForcibly();
    Swiftmark.waitUntil(() -> processesHere().isEmpty());
  }

  @Test
  void rivalsShareOneHomeWhileItsCacheIsTrimmedAndCleared() throws Exception {
    Swiftmark cramped = swiftmark.with("SWIFTMARK_CACHE_LIMIT", "1M");
    var rivals =
        List.of(cramped.start(RUN + "wall,leaks"), cramped.start(RUN + "launch,size,leaks"));
    Swiftmark.waitUntil(() -> Files.exists(folder.resolve("own home/cache/builds")));
    assertThat(swiftmark.run("cache clear").expect(0).stderr()).contains("Waiting");
    for (var each : rivals) assertCounted(each.await());
    assertThat(storedRuns()).hasSize(2);
    assertThat(swiftmark.run("cache show").expect(0).stdout())
        .contains("holds 0 B, of at most 10.0 GiB");

    assertCounted(cramped.run(RUN + "leaks"));
    assertThat(new Home(folder.resolve("own home")).cache().bytes()).isLessThan(1 << 20);
    assertThat(swiftmark.with("SWIFTMARK_CACHE_LIMIT", "lots").run(RUN + "size").expect(2).stderr())
        .contains("such as 500M");
  }

  @Test
  void aHomeThatWasMovedStillBuilds() throws Exception {
    assertCounted(swiftmark.run(RUN + "leaks"));
    edit();
    assertCounted(
        swiftmark
            .with("SWIFTMARK_HOME", Files.move(folder.resolve("own home"), folder.resolve("moved")))
            .run(RUN + "leaks"));
  }

  /** The first limit stops the link, and the second the sampler's copy of what was linked since. */
  @Test
  void aLimitOnFileSizeIsSaidAndIsNoResult() throws Exception {
    String run =
        "swiftmark run big.swift --toolchain debian:sid --target linux-static --metric wall";
    var outcome =
        swiftmark
            .write("big.swift", "print(1)")
            .script(
                "for i in 1 2; do (ulimit -f 2000; %1$s); echo status $?; %1$s >/dev/null; done"
                    .formatted(run));

    assertThat(outcome.stdout().lines()).containsExactly("status 2", "status 2");
    assertThat(outcome.stderr()).contains("ulimit -f", "cannot copy");
  }

  /** The disk fills in a compile, in a link, and when the results are stored. */
  @ParameterizedTest
  @CsvSource({"own home/cache, 64k", "own home/cache, 8m", "results, 4k"})
  void aFullDiskIsSaidAndIsNoResult(String where, String size) throws Exception {
    swiftmark.needsUserNamespaces();
    swiftmark.write(
        "full.sh",
        """
        mkdir -p '%1$s' && mount -t tmpfs -o size=%2$s none '%1$s' && echo > '%1$s/.other'
        swiftmark %3$s > first.json 2> first.txt
        echo "status $?" >> first.txt && ls -A results >> first.txt
        mount -o remount,size=1g '%1$s' && swiftmark %3$s
        """
            .formatted(where, size, RUN + "wall,leaks"));
    assertCounted(swiftmark.script("unshare -rm sh full.sh"));
    assertThat(folder.resolve("first.txt"))
        .content()
        .contains("No space left", "status 2")
        .doesNotContain("\tat ", ".draft");
    assertThat(folder.resolve("first.json"))
        .content()
        .doesNotContain("\"failed\"", "\"unsupported\"");
  }
}
