package dev.swiftmark.targets.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A release that is wrongly taken for a field's would make a reachable object a leak. */
class OwnedFieldsTest {
  private static final String OWNED =
      """
        %owned = getelementptr inbounds %T4main1AC, ptr %0, i32 0, i32 1
        %value = load ptr, ptr %owned, align 8, !dbg !3
        call void @swift_release(ptr %value) #1, !dbg !3
        ret void
      """;
  private static final String ONLY_THE_OWNED =
      """
      entry:
        %v0 = getelementptr inbounds %T4main1AC, ptr %0, i32 0, i32 1
        %v1 = load ptr, ptr %v0, align 8
        call void @swift_release(ptr %v1) #1
        ret void
      """;

  @TempDir Path folder;

  /** The body of the rehearsal for a destructor that does this and then releases field 1. */
  private String rehearsalAfter(String deinit) throws IOException {
    String ir =
        """
        define linkonce_odr hidden ptr @"$e4main4FileVWOh"(ptr %0) #2 {
        entry:
          call swiftcc void @"$e4main4FileVfD"(ptr %0)
          ret ptr %0
        }
        define protected swiftcc void @"$e4main1ACfD"(ptr swiftself %0) #0 !dbg !2 {
        entry:
          %1 = getelementptr inbounds %T4main1AC, ptr %0, i32 0, i32 2
          %2 = load ptr, ptr %1, align 8
        """
            + deinit.indent(2).replaceAll("(?m)^  (\\w+:)", "$1")
            + OWNED
            + "}\n";
    StringWriter result = new StringWriter();
    OwnedFields.copyProgram(Files.writeString(folder.resolve("main.ll"), ir), result, List.of());
    assertThat(result.toString()).startsWith(ir);
    return result.toString().substring(ir.length()).replaceFirst("(?s).*?\\{\n(.*?)}.*", "$1");
  }

  @Test
  void anUnsafeReferenceThatTheDeinitBorrowsIsNotOwned() throws IOException {
    assertThat(
            rehearsalAfter(
                """
                %3 = call ptr @swift_retain(ptr returned %2)
                call void @swift_release(ptr %2)
                """))
        .isEqualTo(ONLY_THE_OWNED);
  }

  @Test
  void aReleaseOnOnlyOnePathProvesNothing() throws IOException {
    assertThat(
            rehearsalAfter(
                """
                br i1 undef, label %then, label %end
                then:
                call void @swift_release(ptr %2)
                br label %end
                end:
                """))
        .isEqualTo(ONLY_THE_OWNED);
  }

  @Test
  void whatAnotherObjectHoldsAndWhatTheDeinitReplacesAreLeftOut() throws IOException {
    assertThat(
            rehearsalAfter(
                """
                %3 = load ptr, ptr %2, align 8
                call void @swift_release(ptr %3)
                %4 = load ptr, ptr %1, align 8
                store ptr null, ptr %1, align 8
                call void @swift_release(ptr %4)
                """))
        .isEqualTo(ONLY_THE_OWNED);
  }

  @Test
  void noneOfTheProgramsCodeIsCalled() throws IOException {
    assertThat(
            rehearsalAfter(
                """
                call swiftcc void @"$e4main5closeyyF"(ptr %2)
                %3 = call ptr @"$e4main4FileVWOh"(ptr %1)
                """))
        .isEqualTo(ONLY_THE_OWNED);
  }
}
