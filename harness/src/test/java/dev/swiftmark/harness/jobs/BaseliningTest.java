package dev.swiftmark.harness.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.swiftmark.harness.baseline.Baseline;
import dev.swiftmark.harness.baseline.BaselineCheck;
import dev.swiftmark.harness.baseline.BaselineUpdate;
import dev.swiftmark.harness.baseline.Survey;
import dev.swiftmark.harness.compare.Advice;
import dev.swiftmark.harness.compare.Gate;
import dev.swiftmark.harness.compare.Judgement;
import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.compare.Scope;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.fake.FakeProgram;
import dev.swiftmark.harness.fake.OnAFakeMachine;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.report.ComparisonReport;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Outcome;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.harness.settings.SettingsText;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class BaseliningTest extends OnAFakeMachine {
  private Path file() {
    return folder.resolve("baseline.toml");
  }

  private Settings asking(String metrics, FakeProgram... programs) throws IOException {
    return machine.settings(metrics, programs).typed("baseline-file", file().toString());
  }

  private Settings inTheFolder() throws IOException {
    return asking("allocations").typed("benchmarks", folder.resolve("project").toString());
  }

  private BaselineUpdate update(Settings settings) throws IOException {
    return new Baselining(machine.newCommand(), settings).update(false).outcome();
  }

  private List<Comparison> check(Settings settings) throws IOException {
    return new Baselining(machine.newCommand(), settings).check().outcome().comparisons();
  }

  private Outcome outcome(Settings settings) throws IOException {
    return Gate.ofSides(check(settings), false);
  }

  private List<String> figures() throws IOException {
    return Files.readAllLines(file()).stream().filter(line -> line.startsWith("\"")).toList();
  }

  @Test
  void aCheckNeedsNoneOfTheOptionsOfItsUpdate() throws IOException {
    update(asking("allocations", machine.program("a", "x")).typed("opt", "Osize"));
    String written = Files.readString(file());

    assertThat(check(asking("")))
        .extracting(
            Comparison::benchmark,
            Comparison::metric,
            Comparison::optimization,
            Comparison::verdict)
        .containsExactly(tuple("a/x", Metric.ALLOCATIONS, "Osize", Verdict.UNCHANGED));
    update(asking(""));
    assertThat(file()).hasContent(written);
  }

  @Test
  void theProjectsUsualChoicesTakeNoFigureOutOfTheGateUntilItIsPruned() throws IOException {
    FakeProgram program = machine.program("a");
    update(asking("allocations,retains", program).typed("opt", "O,Osize"));
    program.allocating(launch -> 5);
    Settings usual =
        SettingsText.read("target = 'linux-dynamic'\nopt = 'O'\nmetric = ['retains', 'releases']")
            .typed("toolchain", machine.toolchain("usual"))
            .typed("baseline-file", file().toString());

    assertThat(check(usual))
        .filteredOn(each -> each.verdict() == Verdict.REGRESSED)
        .extracting(Comparison::metric, Comparison::optimization)
        .contains(tuple(Metric.ALLOCATIONS, "O"), tuple(Metric.ALLOCATIONS, "Osize"));
    assertThat(update(usual).added()).isEqualTo(2);
    new Baselining(machine.newCommand(), usual).update(true);
    assertThat(figures()).hasSize(2).noneMatch(line -> line.contains("allocations"));
  }

  @Test
  void aRiseFailsUntilItIsToleratedOrAcceptedAndAGainSaysToUpdate() throws IOException {
    FakeProgram program = machine.program("a");
    update(asking("allocations", program));
    program.allocating(launch -> 5);
    Settings tolerant = asking("");
    tolerant.typed(Thresholds.Rule.parse(Scope.EVERYTHING, Metric.ALLOCATIONS, "2"));

    assertThat(outcome(asking(""))).isEqualTo(Outcome.FAIL);
    assertThat(outcome(tolerant)).isEqualTo(Outcome.PASS);
    assertThat(update(asking("")).changed()).isEqualTo(1);
    assertThat(Advice.onABaseline("UPDATE", check(asking("")))).isEmpty();
    program.allocating(launch -> 4);
    assertThat(Advice.onABaseline("UPDATE", check(asking(""))))
        .containsExactly("To keep what improved, update the baseline and commit it:", "UPDATE");
  }

  @Test
  void aPartialUpdateLosesNoOtherEntry() throws IOException {
    FakeProgram first = machine.program("a", "x", "y");
    FakeProgram second = machine.program("b");
    update(asking("allocations,retains", first, second).typed("opt", "O,Osize"));
    List<String> before = figures();
    first.allocating(launch -> 7);
    second.allocating(launch -> 7);

    BaselineUpdate update = update(asking("allocations").typed("filter", "a/x").typed("opt", "O"));

    assertThat(List.of(update.added(), update.changed(), update.removed()))
        .containsExactly(0, 1, 0);
    assertThat(figures())
        .hasSize(12)
        .filteredOn(line -> !before.contains(line))
        .containsExactly("\"a\".\"x\".allocations = 7");
    assertThat(update(asking("", second)).removed()).isZero();
  }

  @Test
  void whatIsGoneIsMissingUntilAnUpdateRemovesIt() throws IOException {
    machine.program("a", "x", "y");
    machine.program("b");
    update(inTheFolder());
    machine.program("a", "x");
    Files.delete(folder.resolve("project/b.swift"));

    assertThat(check(asking("")))
        .filteredOn(Comparison::gates)
        .extracting(Comparison::benchmark)
        .containsExactlyInAnyOrder("project/a/y", "project/b");
    assertThat(outcome(asking("").typed("removed", List.of("project/a/y", "project/b"))))
        .isEqualTo(Outcome.PASS);
    assertThat(update(inTheFolder()).removed()).isEqualTo(2);
  }

  @Test
  void aRenamedBenchmarkIsJudgedByItsOldFiguresAndTakesThemAllAlong() throws IOException {
    update(asking("allocations", machine.program("a", "old")).typed("opt", "O,Osize"));
    machine.program("a", "new").allocating(launch -> 4);

    assertThat(check(asking("").typed("renamed", "a/old=a/new")))
        .extracting(Comparison::verdict)
        .containsExactly(Verdict.REGRESSED, Verdict.REGRESSED);
    update(asking("").typed("renamed", "a/old=a/new").typed("opt", "O"));
    assertThat(figures())
        .containsExactly("\"a\".\"new\".allocations = 4", "\"a\".\"new\".allocations = 3");
  }

  @Test
  void aNewBenchmarkThatFailsIsToldAsFailedWithItsReason() throws IOException {
    FakeProgram old = machine.program("a");
    update(asking("allocations", old));
    FakeProgram added = machine.program("b").crashing(launch -> true);

    List<Comparison> comparisons = check(asking("allocations", old, added));

    assertThat(ComparisonReport.of(Judgement.of("base", "tree", false, comparisons)).text())
        .startsWith("FAIL: 1 failed, 1 unchanged")
        .contains("failed: b (allocations) on usual linux-dynamic O\n", "SIGSEGV")
        .doesNotContain("missing");
  }

  @Test
  void aFailureErasesNoEntryEvenWhenPruning() throws IOException {
    FakeProgram program = machine.program("a", "x", "y");
    update(asking("allocations", program, machine.program("b")));
    List<String> before = figures();
    program.crashing(launch -> true);

    assertThat(outcome(asking(""))).isEqualTo(Outcome.FAIL);
    assertThat(update(asking("")).notes()).singleElement().asString().contains("a/x:allocations");
    new Baselining(machine.newCommand(), asking("")).update(true);
    assertThat(figures()).isEqualTo(before);
  }

  @Test
  void anotherCompilerOrMethodIsUndecidedEvenBesideFiguresThatPass() throws IOException {
    FakeProgram program = machine.program("a");
    update(asking("allocations", program));
    List<String> both = List.of(machine.toolchain("usual"), machine.toolchain("next"));

    List<Comparison> verdicts = check(asking("").typed("toolchain", both));
    assertThat(Gate.ofSides(verdicts, false)).isEqualTo(Outcome.UNDECIDED);
    assertThat(verdicts.get(0).reason())
        .matches("The baseline has it with .*usual.*, and this is with .*next.*");
    assertThat(check(asking("").typed("flags", "-DX")).get(0).reason()).contains("no flags", "-DX");

    update(asking("").typed("toolchain", machine.toolchain("next")));
    assertThat(check(asking("").typed("toolchain", both)))
        .extracting(Comparison::verdict)
        .containsExactly(Verdict.UNCHANGED, Verdict.UNCHANGED);
    assertThat(new Baselining(machine.newCommand(), asking("")).update(true).outcome().removed())
        .isEqualTo(1);

    Files.writeString(file(), Files.readString(file()).replace("programs.\"", "programs.\"older "));
    assertThat(check(asking("")))
        .singleElement()
        .matches(
            each ->
                each.undecided() && String.valueOf(each.reason()).startsWith("The methods differ"));
  }

  @Test
  void instructionsThatCannotBeCountedAreUndecidedAndKept() throws IOException {
    update(asking("allocations", machine.program("a")));
    Files.writeString(
        file(), Files.readString(file()).replace("\n\n[end]", "\n\"a\".instructions = 9\n\n[end]"));

    Settings settings = asking("instructions", machine.program("a"));
    Cell cell = machine.newCommand().plan(settings.request()).cells().get(0);
    Result lacking =
        Result.of(
            new Series("a", null, cell.configuration(), Metric.INSTRUCTIONS),
            Unit.COUNT,
            new NotMeasured(Status.UNSUPPORTED, "There is no Valgrind."),
            "m");
    Run run =
        Run.of(
            Instant.EPOCH,
            List.of(),
            List.of(cell.toolchain().identity()),
            Runs.of().source(),
            List.of(lacking));
    Survey survey = new Survey(run, List.of(cell), name -> true, name -> true);
    Baseline baseline = settings.baselineFile().read();

    assertThat(BaselineCheck.of(baseline, survey, Rules.DEFAULT).comparisons())
        .singleElement()
        .matches(Comparison::undecided);
    assertThat(BaselineUpdate.of(baseline, survey, Renames.NONE, List.of(), false).removed())
        .isZero();
  }

  @Test
  void aCountThatVariesIsKeptOnlyIfItVariesLittle() throws IOException {
    FakeProgram steady = machine.program("a").allocating(launch -> 10_000 + launch.number() % 3);
    FakeProgram wild = machine.program("b").allocating(launch -> 10 + launch.number() % 3);

    assertThat(update(asking("allocations", steady, wild)).notes())
        .singleElement()
        .asString()
        .contains("b:allocations");
    assertThat(check(asking("")))
        .extracting(Comparison::benchmark, Comparison::verdict)
        .containsExactly(tuple("a", Verdict.UNCHANGED));
    steady.allocating(launch -> 10_001 + launch.number() % 2);
    assertThat(update(asking("")).changed()).isZero();
  }

  @Test
  void aDamagedFileIsNeverWrittenOver() throws IOException {
    Files.writeString(file(), "<<<<<<< HEAD\n");

    assertThatThrownBy(() -> update(asking("allocations", machine.program("a"))))
        .hasMessageContaining("merge conflict");
    assertThat(file()).hasContent("<<<<<<< HEAD");
  }
}
