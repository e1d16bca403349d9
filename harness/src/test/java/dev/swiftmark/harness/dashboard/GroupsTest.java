package dev.swiftmark.harness.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.results.RunFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupsTest {
  @Test
  void aFolderThatHasMostBenchmarksIsSplit() {
    List<String> names =
        List.of("B/arc/a", "B/arc/b", "B/Array.append", "B/Array.sort", "B/lone", "B/arc", "mine");

    assertThat(names.stream().map(new Groups(Set.copyOf(names))::of))
        .containsExactly("B/arc", "B/arc", "B/Array", "B/Array", "B", "B/arc", "other");
  }

  @Test
  void theMeanIsGeometricAndAMoveFromOrToZeroIsCountedApart(@TempDir Path folder)
      throws IOException {
    RunFiles runs = new RunFiles(folder.resolve("results"));
    double[][] figures = {{10, 10, 10, 0, 0, 7}, {320, 5, 10, 0, 3, 0}};
    for (int number = 0; number < 2; number++) {
      MadeUpRun night = new MadeUpRun(number);
      night.cpu = "cpu " + number;
      for (int i = 0; i < 6; i++) night.exact("g/" + i, "retains", "count", figures[number][i]);
      runs.store(night.sampled("g/0", "wall", "ns", 10, 11, 12).run());
    }
    SiteData site = SiteData.build(runs, Rules.DEFAULT);

    assertThat(site.read("groups/1-0-retains").get(0).toString())
        .isEqualTo("[\"\",\"\",\"\",\"\",6,2.0,2,[4,0.0,3.0,null],[5,7.0,0.0,0.0]]");
    // The two machines' timings have no ratio.
    assertThat(site.read("index").at("/lanes/0/summaries/0/metrics").toString())
        .isEqualTo("[\"retains\"]");
  }
}
