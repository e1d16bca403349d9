package dev.swiftmark.targets.macos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.targets.binary.Origin;
import dev.swiftmark.targets.binary.SourceLines.Line;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AtosTest {
  @Test
  void anAddressBelongsToTheInnermostLineOfTheUsers() {
    String output =
        """
        Array.count.getter (in main) (/<compiler-generated>:0)
        area(of:) (in main) (/builds/a (b)/Shapes/main.swift:7)
        main (in main) (/builds/c/main.swift:2)

        closure #1 in main (in main) (/builds/c/main.swift:4)
        specialized Sequence.map<A>(_:) (in main) (/<compiler-generated>:0)

        outlined copy of Shape (in main) + 12

        """;

    assertThat(Atos.parse(output, Set.of("main.swift", "Shapes/main.swift")))
        .containsExactly(
            new Origin(Optional.of(new Line("Shapes/main.swift", 7)), true),
            new Origin(Optional.of(new Line("main.swift", 4)), false),
            Origin.ELSEWHERE);
  }
}
