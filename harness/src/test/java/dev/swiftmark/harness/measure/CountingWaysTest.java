package dev.swiftmark.harness.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Build;
import dev.swiftmark.targets.build.Compilation;
import dev.swiftmark.targets.build.ObjectFiles;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.Variant;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CountingWaysTest {
  private final CountingWays ways = new CountingWays(List.of(new Way("hooks"), new Way("wrap")));
  private final List<String> built = new ArrayList<>();

  @Test
  void aWayThatFailsItsTrialGivesPlaceToTheNextAndBuildsNothing() throws IOException {
    ways.onceChosen(way -> built.add(way.countingMethod()));

    ways.choose(
        hasNext -> {
          if (hasNext) throw new NotMeasured(Status.FAILED, "It crashed.");
        });

    assertThat(built).containsExactly("wrap");
    assertThat(ways.current().countingMethod()).isEqualTo("wrap");
  }

  @Test
  void whereNoWayPassesEachOnesFaultIsGiven() {
    ways.onceChosen(way -> built.add(way.countingMethod()));

    assertThatThrownBy(
            () ->
                ways.choose(
                    hasNext -> {
                      throw new NotMeasured(Status.FAILED, hasNext ? "It crashed." : "It gave 2.");
                    }))
        .hasMessage("With hooks: It crashed.\nWith wrap: It gave 2.");
    assertThat(built).isEmpty();
  }

  private record Way(String countingMethod) implements Recipe {
    @Override
    public Step program(Build build, Variant variant) {
      throw new UnsupportedOperationException();
    }

    @Override
    public List<ObjectFiles> ownObjects(Build build) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Compilation compilation() {
      throw new UnsupportedOperationException();
    }
  }
}
