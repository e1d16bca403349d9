package dev.swiftmark.toolchains.download;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.toolchains.Fuzz;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.StatisticsReport;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@StatisticsReport(onFailureOnly = true)
class ProxiesTest {
  private static boolean isDirect(String host, String proxy, String exemptions) {
    return Proxies.from(Map.of("https_proxy", proxy, "no_proxy", exemptions))
        .proxyFor(HttpUrl.get("https://" + host + "/file"))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "a.example, .Example:443, true",
    "bad-example, example, false",
    "a.example., '', false",
    "10.1.2.3, 'a.example,10.0.0.0/8', true",
    "172.31.255.255, 172.16.0.0/12, true",
    "172.32.0.0, 172.16.0.0/12, false",
    "10.1.2.3, 10.1.2.3/32, true",
    "10.1.2.3, 0.0.0.0/0, true",
    "10.1.2.3, 10.0.0.0/33, false",
    "10.1.2.3, ::/0, false",
    "localhost, 127.0.0.0/8, false",
    "[fd12::1], fc00::/7, true",
    "[fe80::1], fc00::/7, false",
    "[fd12::1:2], fd12::1:2, true",
    "[::1], [::1]:8080, true"
  })
  void anExemptionIsANameAnAddressOrARange(String host, String exemptions, boolean direct) {
    assertThat(isDirect(host, "proxy.example:3128", exemptions)).isEqualTo(direct);
  }

  @Test
  void anEmptyVariableDoesNotHideItsOtherSpelling() {
    assertThat(Proxies.from(Map.of("https_proxy", "", "HTTPS_PROXY", "proxy.example")).variables())
        .containsEntry("https_proxy", "proxy.example");
  }

  @Provide
  Arbitrary<String> settings() {
    Arbitrary<String> any =
        Fuzz.madeOf(
            "10", "0", ".", ":", "::", "/", "[", "]", ",", "*", "f", "-", "%", "@", "http://");
    Arbitrary<String> ranges =
        Arbitraries.of("10.0.0.0", "fc00::", "::", "::ffff:10.0.0.0", "1:2:3:4:5:6:7::")
            .flatMap(base -> any.map(mask -> base + "/" + mask));
    return Arbitraries.oneOf(any, ranges, any.map(base -> base + "/8"));
  }

  @Property(seed = "1", tries = 5000)
  void anySettingGivesARouteOrAClearError(@ForAll("settings") String setting) {
    Fuzz.worksOrIsAUserError("settings", 15, () -> isDirect("10.1.2.3", setting, setting));
  }
}
