package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.sources.BuiltIn;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class FeaturesIT {
  private static final String FEATURES = "features --toolchain debian:sid ";

  @TempDir Path folder;

  private List<JsonNode> features(String options, int status) throws Exception {
    String json =
        Swiftmark.in(folder).run(FEATURES + options + " --format json").expect(status).stdout();
    return List.copyOf(JsonMapper.shared().readTree(json).get("features").values());
  }

  /** A probe with a mistake in it would pass for a feature that no target has. */
  @Test
  void everyProbeRunsOnLinuxButThatOfObjectiveC() throws Exception {
    List<JsonNode> found = features("--target linux-dynamic", 0);

    assertThat(found).hasSameSizeAs(BuiltIn.featureProbes());
    assertThat(found)
        .filteredOn(each -> !each.get("outcome").asString().equals("runs"))
        .singleElement()
        .satisfies(
            each -> {
              assertThat(each.get("feature").asString()).isEqualTo("objc-interop");
              assertThat(each.get("supported").asBoolean()).isFalse();
              assertThat(each.get("reason").asString()).contains("no such module 'ObjectiveC'");
            });
    assertThat(BuiltIn.all()).noneMatch(each -> each.name().startsWith("features"));
  }

  @Test
  void aBoardLacksWhatItsCompilerRefuses() throws Exception {
    var swiftmark = Swiftmark.in(folder);
    String some = FEATURES + "generics mirror --target embedded-cortex-m4";

    assertThat(swiftmark.run(some).expect(0).stdout())
        .containsPattern("generics +yes\nmirror +no\n")
        .contains("mirror on embedded-cortex-m4: 'Mirror' is unavailable");
    assertThat(swiftmark.run(some + " --format markdown").expect(0).stdout())
        .contains("| generics | yes |\n| mirror | no |\n");
  }

  @Test
  void aTargetThatIsNotThereIsNotTriedAndAnUnknownFeatureIsRefused() throws Exception {
    assertThat(features("weak --target macos", 2))
        .extracting(each -> each.get("outcome").asString())
        .containsExactly("not-tried");
    assertThat(Swiftmark.in(folder).run("features weka").expect(2).stderr())
        .contains("Did you mean 'weak'?");
  }
}
