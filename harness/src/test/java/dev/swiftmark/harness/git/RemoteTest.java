package dev.swiftmark.harness.git;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.testing.AcceptedShare;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RemoteTest {
  @ParameterizedTest
  @CsvSource({
    "https://git.example/team/app.git, https://git.example/team/app",
    "https://git.example/app.git, https://git.example/app",
    "HTTPS://Git.Example/Team/sub/App.js/, https://git.example/Team/sub/App.js",
    "https://token@git.example/team/app, https://git.example/team/app",
    "https://me@home.example:p@ss#1@git.example:8443/team/app.git/,"
        + " https://git.example:8443/team/app",
    "http://forge/team/app.git?private_token=abc#x, http://forge/team/app",
    "ssh://git@git.example:2222/team/app.git, https://git.example/team/app",
    "git+ssh://me:word@git.example/~team/app, https://git.example/~team/app",
    "git://git.example/team/app.git, https://git.example/team/app",
    "git@git.example:team/app.git, https://git.example/team/app",
    "git.example:/team/app, https://git.example/team/app",
    "ssh://git@ssh.github.com:443/team/app.git, https://github.com/team/app"
  })
  void eachFormGivesTheAddressWithoutCredentials(String url, String address) {
    assertThat(Remote.parse(url).map(Remote::address)).contains(address);
    assertThat(Remote.parse(address).map(Remote::address)).contains(address);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "origin",
        "/srv/app.git",
        "../a.b:c",
        "file:///srv/app.git",
        "work:team/app.git",
        "javascript:alert(1)",
        "ext::ssh -i key git.example app",
        "https://me:12/34@git.example/team/app",
        "https://me:12/34?56@git.example/team/app",
        "https://git.example/team/\"app"
      })
  void whatIsNotPlainlyOnTheWebHasNoAddress(String url) {
    assertThat(Remote.parse(url)).isEmpty();
  }

  @Test
  void aRangeHasTheFormOfItsHost() {
    assertThat(Remote.parse("git@git.example:team/app").map(Remote::rangePattern))
        .contains("https://git.example/team/app/compare/{from}...{to}");
    assertThat(Remote.parse("git@gitlab.example:team/app").map(Remote::rangePattern))
        .contains("https://gitlab.example/team/app/-/compare/{from}...{to}");
  }

  @Provide
  Arbitrary<String> nearlyRemotes() {
    Arbitrary<String> scraps =
        Arbitraries.of("@", ":", "/", "?", "#", ".git", "%", "a", "/a".repeat(300), "\"", "\n")
            .list()
            .ofMaxSize(2)
            .map(some -> String.join("", some));
    return Combinators.combine(
            Arbitraries.of("https://", "ssh://", "git+ssh://", ""),
            scraps,
            Arbitraries.of("/", ":", ":22/"),
            scraps)
        .as(
            (scheme, restOfPassword, separator, end) ->
                scheme
                    + "me:hunter2"
                    + restOfPassword
                    + "@git.example"
                    + separator
                    + "team/app"
                    + end);
  }

  @Property(seed = "1", tries = 1000)
  void anAddressHoldsNoPasswordAndNothingThatAPageMustEscape(@ForAll("nearlyRemotes") String url) {
    var share = new AcceptedShare("remotes", 5);
    Optional<Remote> remote = Remote.parse(url);
    remote.ifPresent(
        each ->
            assertThat(each.address()).matches("https://[\\w~%+./:-]+").doesNotContain("hunter2"));
    if (remote.isPresent()) share.accepted();
    else share.refused();
  }
}
