package dev.swiftmark.targets.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ControlFlowTest {
  private static final String MAIN =
      """
      define protected i32 @main(i32 %0, ptr %1) #0 {
      entry:
        tail call swiftcc void @"$e4main3runyyF"() #3
        ret i32 0
      }
      """;
  private static final String LOOP =
      """
      define swiftcc void @"$e4main3runyyF"() #0 {
        br label %1

      1:                                                ; preds = %1, %0
        %2 = call i32 @poll()
        switch i32 %2, label %1 [
          i32 7, label %"on seven"
        ]

      "on seven":
        SEVEN
      }
      """;

  @TempDir Path folder;

  private boolean neverEnds(String... modules) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String ir : modules)
      files.add(Files.writeString(folder.resolve(files.size() + ".ll"), ir));
    return ControlFlow.neverEnds(files);
  }

  @Test
  void aLoopThatOnlyATrapLeavesIsEndlessInAnyModule() throws IOException {
    assertThat(neverEnds(MAIN, LOOP.replace("SEVEN", "unreachable"))).isTrue();
  }

  @Test
  void aLoopWithAWayOutIsOnlySlow() throws IOException {
    assertThat(neverEnds(MAIN, LOOP.replace("SEVEN", "ret void"))).isFalse();
    assertThat(
            neverEnds(
                MAIN,
                LOOP.replace("SEVEN", "call void @exit(i32 0)\n  unreachable")
                    + "declare void @exit(i32 noundef) #1\n"))
        .isFalse();
  }

  @Test
  void whatIsNotSeenMayReturn() throws IOException {
    assertThat(neverEnds(MAIN)).isFalse();
    assertThat(neverEnds()).isFalse();
  }
}
