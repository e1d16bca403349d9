package dev.swiftmark.toolchains.android;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.toolchains.Fuzz;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Hardware;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.StatisticsReport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@StatisticsReport(onFailureOnly = true)
class DevicesTest {
  private static final String HEADING = "List of devices attached\n";

  private record Printing(String text) implements Host {
    @Override
    public Completed run(Command command) {
      return new Completed(0, false, text, "");
    }

    @Override
    public Path put(Path file) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Hardware hardware() {
      throw new UnsupportedOperationException();
    }
  }

  private static Completed read(String printed) throws IOException {
    return new Device(new Printing(printed), Command.of("adb"), "one").run(Command.of("true"));
  }

  @ParameterizedTest
  @CsvSource({
    "'', No Android device is connected",
    "one device|two device, 'Several Android devices are connected: one, two'",
    "one unauthorized, one is unauthorized",
    "one offline, one is offline"
  })
  void withoutOneDeviceToUseThereIsAReason(String devices, String reason) {
    String listing = "List of devices attached\n" + devices.replace(' ', '\t').replace('|', '\n');

    assertThatThrownBy(() -> Devices.choose(listing + "\n", "")).hasMessageContaining(reason);
  }

  @Test
  void aSerialCanHoldASpace() {
    String serial = "adb-1A2B-x9 (2)._adb-tls-connect._tcp";

    assertThat(Devices.choose(HEADING + serial + "\tdevice\n\n", "")).isEqualTo(serial);
  }

  @Test
  void aDeviceThatTheUserMayNotOpenNeedsARule() {
    assertThatThrownBy(
            () -> Devices.choose(HEADING + "one\tno permissions (user in plugdev)\n", ""))
        .hasMessageContaining("udev rule");
  }

  @Provide
  Arbitrary<String> output() {
    return Arbitraries.oneOf(
        Fuzz.madeOf(
            "one",
            "\t",
            "device",
            " ",
            "\n",
            "\nswiftmark-status ",
            "0",
            "99999999999",
            "%s",
            "\0"),
        Fuzz.madeOf("one\tdevice\n", "\nswiftmark-status 0\n", "\n", "noise"));
  }

  @Property(seed = "1")
  void whateverAdbPrintsGivesAnAnswerOrAClearError(@ForAll("output") String printed) {
    Fuzz.worksOrIsAUserError("listings", 5, () -> Devices.choose(printed, ""));
    Fuzz.worksOrIsAUserError("outputs", 5, () -> read(printed));
  }

  @Property(seed = "1")
  void noOutputOfACommandPassesForItsStatus(@ForAll("output") String printed) throws IOException {
    assertThat(read(printed + "\r\nswiftmark-status 7\r\n"))
        .isEqualTo(new Completed(7, false, printed, ""));
  }
}
