package dev.swiftmark.harness.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.harness.compare.History;
import dev.swiftmark.harness.compare.Judge;
import dev.swiftmark.harness.compare.Judgement;
import dev.swiftmark.harness.compare.Pairing;
import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.fake.FakeGitHub;
import dev.swiftmark.harness.report.CommentText;
import dev.swiftmark.harness.report.ComparisonReport;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.toolchains.download.Proxies;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PullRequestCommentTest {
  @AutoClose private final FakeGitHub gitHub;

  PullRequestCommentTest() throws IOException {
    gitHub = new FakeGitHub();
  }

  private String keep(String token, String key, String report) {
    Map<String, String> variables = gitHub.variables(token);
    return new PullRequestComment(
            7, name -> Optional.ofNullable(variables.get(name)), new Proxies(Map.of()))
        .keep(key, report);
  }

  @ParameterizedTest
  @ValueSource(strings = {FakeGitHub.JOB, FakeGitHub.PERSON})
  void eachJobKeepsOneCommentAmongMany(String token) {
    for (int i = 0; i < 150; i++) gitHub.aStrangerWrites("Me too.");

    assertThat(keep(token, "linux", "FAIL")).startsWith("Commented");
    assertThat(keep(token, "mac -->", "UNDECIDED")).startsWith("Commented");
    assertThat(keep(token, "linux", "PASS")).startsWith("Updated");

    assertThat(gitHub.bodies().subList(150, gitHub.bodies().size()))
        .map(body -> body.lines().toList().get(1))
        .containsExactly("PASS", "UNDECIDED");
  }

  @Test
  void aStrangersCommentWithTheMarkerIsLeftAlone() {
    keep(FakeGitHub.PERSON, "", "A person's");

    assertThat(keep(FakeGitHub.JOB, "", "PASS")).startsWith("Commented");
    assertThat(gitHub.bodies().get(0)).contains("A person's");
  }

  @Test
  void aJobWithoutAReportTakesBackTheLastPass() {
    keep(FakeGitHub.JOB, "", "PASS");
    keep(FakeGitHub.JOB, "", "");

    assertThat(gitHub.bodies())
        .singleElement()
        .asString()
        .contains("could not compare")
        .doesNotContain("PASS");
  }

  @Test
  void aRefusalIsExplainedAndIsNoError() {
    assertThat(keep(FakeGitHub.FORK, "", "PASS"))
        .startsWith("No comment")
        .contains("pull-requests: write");
    assertThat(keep("expired", "", "PASS")).contains("status 401").doesNotContain("expired");
    assertThat(gitHub.bodies()).isEmpty();
    assertThatThrownBy(() -> keep("two\nlines", "", "PASS"))
        .hasMessageStartingWith("GITHUB_TOKEN is not set");
  }

  @Test
  void aLongReportKeepsItsHeadAndTheLinesBehindIt() {
    String report =
        "**FAIL**\n\n| A |\n| --- |\n"
            + "| größe 🐕 |\n".repeat(20_000)
            + "\n    +4  Kennel.swift:4\n"
            + ("    " + "🐕".repeat(5000) + " @all\n").repeat(100);

    assertThat(keep(FakeGitHub.JOB, "", report)).startsWith("Commented");
    String body = gitHub.bodies().get(0);
    assertThat(body.getBytes(UTF_8).length).isBetween(50_000, CommentText.MOST_BYTES);
    assertThat(body)
        .contains("**FAIL**", "More rows", "\n    +4  Kennel.swift:4\n", "\n\nThe rest is")
        .doesNotContainPattern("(?m)^🐕");
  }

  @Test
  void aBenchmarksNameStaysText() {
    String name = "@all <img src=x> [a](http://b) | -->";
    Run base = Runs.of(Runs.count(name, "mallocs", 1));
    Run candidate = Runs.of(Runs.count(name, "mallocs", 2));
    Judge judge =
        new Judge(
            base,
            candidate,
            Pairing.ofStored(base, candidate, Set.of(), Renames.NONE),
            Rules.DEFAULT.thresholds(),
            new Judge.Apart(new History()));

    keep(
        FakeGitHub.JOB,
        "",
        ComparisonReport.of(Judgement.of("a", "b", false, judge.comparisons())).markdown());

    assertThat(gitHub.bodies().get(0))
        .contains("img src")
        .doesNotContain("@all", " <img", "[a](", "http://b", " | -->");
  }
}
