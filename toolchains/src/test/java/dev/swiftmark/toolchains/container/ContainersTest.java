package dev.swiftmark.toolchains.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.toolchains.Fuzz;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.StatisticsReport;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.testcontainers.utility.DockerImageName;

@StatisticsReport(onFailureOnly = true)
class ContainersTest {
  private static final String DIGEST =
      "@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";

  @ParameterizedTest
  @ValueSource(
      strings = {"alpine", "swift:6.2-noble", "localhost:5000/a/b_c:1", "swift:6.2" + DIGEST})
  void aNameCanHaveARegistryATagAndADigest(String name) {
    assertThat(Containers.imageNamed(name)).isEqualTo(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"swift:", "swift@sha256:", "swift:6.2:slim", "swift/"})
  void halfANameIsRefused(String name) {
    assertThatThrownBy(() -> Containers.imageNamed(name)).hasMessageContaining("no image's name");
  }

  @Provide
  Arbitrary<String> names() {
    return Fuzz.madeOf("swift", "6", ".", ":", "/", "@", "-", " ", "@sha256:", DIGEST);
  }

  @Property(seed = "1")
  void aNameThatPassesIsOneThatTestcontainersReads(@ForAll("names") String name) {
    Fuzz.worksOrIsAUserError("names", 3, () -> DockerImageName.parse(Containers.imageNamed(name)));
  }
}
