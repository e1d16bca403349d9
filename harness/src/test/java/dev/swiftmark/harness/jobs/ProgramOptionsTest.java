package dev.swiftmark.harness.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.swiftmark.harness.compare.DecidingCommand;
import dev.swiftmark.harness.compare.Judgement;
import dev.swiftmark.harness.fake.FakeProgram;
import dev.swiftmark.harness.fake.OnAFakeMachine;
import dev.swiftmark.harness.report.ComparisonReport;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Comparison.Remark;
import dev.swiftmark.harness.results.Outcome;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.harness.settings.SettingsText;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Input, data, variables, output, and the settings of single benchmarks. */
class ProgramOptionsTest extends OnAFakeMachine {
  private static final String SECRET = "correct horse battery";

  private Run run(Settings settings) throws IOException {
    return new Measurement(Run.Origin.RUN, machine.newCommand(), settings)
        .take(run -> run, run -> {}, json -> {});
  }

  private List<Comparison> compare(Settings settings, String base, String candidate)
      throws IOException {
    return new Comparing(
            machine.newCommand(),
            settings,
            Side.parse("base", base, settings.runFiles()),
            Side.parse("candidate", candidate, settings.runFiles()))
        .judge(false)
        .comparisons();
  }

  private Settings settings(String toml, FakeProgram... programs) throws IOException {
    return SettingsText.read("target = 'linux-dynamic'\nmetric = 'allocations'\n" + toml)
        .typed("benchmarks", Stream.of(programs).map(FakeProgram::path).toList())
        .typed("toolchain", machine.toolchain("usual"))
        .typed("results", folder.resolve("results").toString());
  }

  private List<Command> launchCommands() {
    return machine.commands().stream()
        .filter(command -> command.environment().containsKey("SWIFTMARK_TASK"))
        .toList();
  }

  @Test
  void aMissingFileIsNamedAndTheOtherBenchmarksAreMeasured() throws IOException {
    Run run =
        run(
            settings(
                "[benchmark.a]\ninput = 'absent.txt'\n[benchmark.b]\ndata = ['gone']",
                machine.program("a"),
                machine.program("b"),
                machine.program("c")));

    assertThat(run.results())
        .extracting(Result::status)
        .containsExactly(Status.FAILED, Status.FAILED, Status.OK);
    assertThat(run.results().get(0).reason()).contains("input, absent.txt, does not exist");
    assertThat(run.results().get(1).reason()).contains("data, gone, does not exist");
  }

  @Test
  void inputAndDataArePartOfTheSourceHash() throws IOException {
    Path input = machine.write("input.txt", "one");
    Path data = machine.write("data/deep/words.txt", "two").getParent().getParent();
    Settings settings =
        settings("", machine.program("p"))
            .typed("input", input.toString())
            .typed("data", data.toString());
    List<String> hashes = new ArrayList<>();
    for (String edited :
        List.of(
            "unread.txt", "also-unread.txt", "input.txt", "data/deep/words.txt", "data/new.txt")) {
      machine.write(edited, "edited");
      hashes.add(run(settings).source().hashes().get("p"));
    }

    assertThat(hashes.get(0)).isEqualTo(hashes.get(1));
    assertThat(hashes.subList(1, 5)).doesNotHaveDuplicates();
  }

  @Test
  void aRunRecordsThatAVariableChangedAndNotItsValue() throws IOException {
    Settings settings = settings("", machine.program("p"));
    Run first = run(settings.typed("env", "WORD=" + SECRET));
    assertThat(launchCommands())
        .anyMatch(command -> SECRET.equals(command.environment().get("WORD")));
    Run second = run(settings.typed("env", "WORD=other"));

    assertThat(RunFiles.toJson(first)).contains("WORD").doesNotContain("horse");
    assertThat(compare(settings(""), first.id(), second.id()))
        .flatExtracting(Comparison::remarks)
        .containsExactly(Remark.VARIABLES_DIFFER);
  }

  @Test
  void aSideWinsOverTheCommandLineWhichWinsOverATable() throws IOException {
    Settings settings =
        settings(
                """
                env = { A = "file", B = "file", C = "file", D = "file" }
                [benchmark.p]
                env = ["B=table", "C=table", "D=table"]
                args = ["table"]
                opt = "Osize"
                """,
                machine.program("p"))
            .typed("env", List.of("C=typed", "D=typed"));

    var comparisons = compare(settings, "env=D=two words E=5", "args=10 'a b'");

    assertThat(comparisons)
        .singleElement()
        .satisfies(
            each -> {
              assertThat(each.verdict()).isEqualTo(Verdict.UNCHANGED);
              assertThat(each.configuration().args()).containsExactly("10", "a b");
              assertThat(each.optimization()).isEqualTo("Osize");
            });
    assertThat(launchCommands())
        .filteredOn(command -> command.words().contains("table"))
        .isNotEmpty()
        .allSatisfy(
            command ->
                assertThat(command.environment())
                    .containsAllEntriesOf(
                        Map.of(
                            "A", "file", "B", "table", "C", "typed", "D", "two words", "E", "5")));
    assertThat(compare(settings, "opt=Onone", "opt=O"))
        .extracting(Comparison::optimization)
        .containsExactly("O");
  }

  @Test
  void aTableSetsTheMetricsTheForksAndTheTimeoutOfItsBenchmarkAlone() throws IOException {
    Run run =
        run(
            settings(
                "[benchmark.'s*']\nmetric = 'wall'\nforks = 6\ntimeout = '77s'",
                machine.program("slow"),
                machine.program("other")));

    assertThat(run.results())
        .extracting(Result::benchmark, Result::metric, result -> result.samples().size())
        .containsExactly(tuple("slow", Metric.WALL, 6), tuple("other", Metric.ALLOCATIONS, 0));
    assertThat(launchCommands())
        .filteredOn(command -> command.words().contains("fresh"))
        .hasSize(6)
        .allMatch(command -> command.words().contains("77000"));
  }

  @Test
  void aTableFollowsItsBenchmarkThroughARename() throws IOException {
    Run run =
        run(
            settings(
                "[renamed]\nold = 'new'\n[benchmark.new]\nargs = 'kept'", machine.program("old")));

    assertThat(run.results().get(0).configuration().args()).containsExactly("kept");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [benchmark.'p/block']\\nargs = 1 | swiftmark.toml:3: Settings hold for a whole program
          [benchmark.p]\\nresults = 'here' | swiftmark.toml:4: 'results' cannot be set for one benchmark
          [benchmark.p]\\ninptu = 'a'      | 'input'
          [benchmark.p.swift]\\nargs = 1   | as in [benchmark."p.swift"]
          [benchmark.q]\\nexpect-status = 256 | swiftmark.toml:4: '256' is not an exit status
          benchmark = 'p'                | write 'benchmarks'
          env = 'TWO WORDS=1'            | A variable is written NAME=VALUE
          env = 'NOT_SET_ANYWHERE'       | NOT_SET_ANYWHERE is not set
          env.SWIFTMARK_TASK = 'l'       | swiftmark sets SWIFTMARK_TASK itself
          input = ['a', 'b']             | 'input' takes one value
          """)
  void aMistakeIsRefusedWithItsCause(String toml, String message) {
    assertThatThrownBy(() -> run(settings(toml.replace("\\n", "\n"), machine.program("p"))))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(message);
  }

  @Test
  void aPipeIsRefusedOnlyForAProgramThatWouldReadIt() throws IOException {
    FakeProgram filter = machine.program("filter");
    Files.writeString(Path.of(filter.path()), "readLine()\n", StandardOpenOption.APPEND);

    Run run = run(settings("", filter, machine.program("other")).withStreamedInput());

    assertThat(run.results().get(0).reason()).contains("pass --input FILE");
    assertThat(run.results().get(1).measured()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"1, 1, 0, false", "1, 2, 0, true", "0, 2, 0, true", "1, 2, 1, false"})
  void differentOutputIsToldUnlessItVariesByItself(
      long first, long second, long drift, boolean told) throws IOException {
    FakeProgram base = machine.program("a").printing(launch -> first);
    FakeProgram candidate =
        machine.program("b").printing(launch -> second + drift * launch.number());
    List<Comparison> live = compare(settings(""), base.path(), candidate.path());
    Run before = run(settings("", machine.program("p").printing(launch -> first)));
    Run after =
        run(
            settings(
                "", machine.program("p").printing(launch -> second + drift * launch.number())));

    for (List<Comparison> comparisons :
        List.of(live, compare(settings(""), before.id(), after.id())))
      assertThat(ComparisonReport.of(Judgement.of("a", "b", true, comparisons)).text())
          .startsWith("PASS")
          .matches(text -> text.contains("print different output") == told);
  }

  @Test
  void aDateInTheOutputOfAnUnchangedProgramIsNoDifference() throws IOException {
    FakeProgram program = machine.program("p");
    Run monday = run(settings("", program.printing(launch -> 1)));
    Run tuesday = run(settings("", program.printing(launch -> 2)));

    assertThat(compare(settings(""), monday.id(), tuesday.id()))
        .singleElement()
        .satisfies(each -> assertThat(each.remarks()).isEmpty());
  }

  @Test
  void aNightIsNotExcusedByMeasuringTheEarlierOneWithTonightsVariables() throws IOException {
    FakeProgram program = machine.program("p").taking(launch -> 20_000_000);
    Settings settings = machine.settings("wall", program).typed("env", "MODE=fast");
    new Nightly(machine.newCommand(), settings).measure();
    program.taking(launch -> 26_000_000);

    Run night = new Nightly(machine.newCommand(), settings.typed("env", "MODE=slow")).measure();

    assertThat(night.outcome()).isEqualTo(Outcome.FAIL);
  }

  @Test
  void theSuggestedCommandGivesTheProgramWhatItHad() throws IOException {
    String input = machine.write("input.txt", "one").toString();
    Settings settings =
        machine
            .settings("wall", machine.program("p"))
            .typed("input", input)
            .typed("env", "WORD=" + SECRET);
    Run before = run(settings.typed("machine", "one"));
    machine.program("p");
    Run after = run(settings.typed("machine", "other"));

    var comparisons = compare(machine.settings("wall"), before.id(), after.id());

    assertThat(DecidingCommand.forStored(before, after, comparisons).orElseThrow())
        .contains("--input " + input + " --env WORD ")
        .doesNotContain("horse");
    assertThat(
            DecidingCommand.forLive(
                List.of("--env", "API_TOKEN=abc", "--env", "N=1"),
                List.of(),
                Duration.ZERO,
                comparisons))
        .hasValue("swiftmark --env API_TOKEN --env N=1 --patience 60s");
  }
}
