package dev.swiftmark.toolchains.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {

  @ParameterizedTest
  @CsvSource({
    "GITHUB_TOKEN, ghp_0123456789, -DT=ghp_0123456789, -DT=***",
    "aws_secret_access_key, /ab/cd+ef01, bad key /ab/cd+ef01., bad key ***.",
    "HTTPS_PROXY, http://me:pw@proxy:3128, via http://me:pw@proxy:3128, via http://***@proxy:3128",
    "all_proxy, me:pw@proxy:3128, via me:pw@proxy:3128, via ***@proxy:3128",
    "Http_Proxy, http://me:a/b@c@proxy, via http://me:a/b@c@proxy, via http://***@proxy",
    "MIRROR, https://me:long-password@host/, refused long-password, refused ***",
    "OTHER, x, cannot clone https://token@host/a.git, cannot clone https://***@host/a.git"
  })
  void aCredentialIsMasked(String name, String value, String text, String shown) {
    assertThat(new Secrets(Map.of(name, value)).mask(text)).isEqualTo(shown);
  }

  @Test
  void otherTextStays() {
    var secrets =
        new Secrets(Map.of("USE_TOKEN", "1", "HOME", "/home/somebody", "KEY", "/usr/bin"));
    String text = "/home/somebody/a.swift:1: /usr/bin https://host/@scope/name git@host:a.git";

    assertThat(secrets.mask(text)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({
    "/home/you, The log is in /home/you/a/b.log, The log is in ~/a/b.log",
    "/home/you/, /home/you/a.swift:1: -I/home/you/b (/home/you/c), ~/a.swift:1: -I~/b (~/c)",
    "/home/you, cannot clone file:///home/you/kit, cannot clone file://~/kit",
    "/home/you, /home/young/a /mnt/home/you/a, /home/young/a /mnt/home/you/a",
    "/, /usr/bin, /usr/bin"
  })
  void aHomeFolderBecomesATilde(Path home, String text, String shown) {
    assertThat(Secrets.withoutHome(text, home)).isEqualTo(shown);
  }

  @Test
  void anErrorHoldsNoPassword() {
    assertThat(new UserError("No engine at tcp://me:pw@host")).hasMessageEndingWith("//***@host");
  }
}
