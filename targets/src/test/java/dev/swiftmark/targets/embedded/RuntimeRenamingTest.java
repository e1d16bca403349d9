package dev.swiftmark.targets.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The IR has the shapes that Swift 6.3 emits, which no toolchain of the other tests does. */
class RuntimeRenamingTest {
  @TempDir Path folder;

  private String renamed(String ir) throws IOException {
    StringWriter result = new StringWriter();
    RuntimeRenaming.copy(Files.writeString(folder.resolve("main.ll"), ir), result);
    return result.toString().replaceAll(" +\n", "\n");
  }

  @Test
  void onlyTheProgramsOwnCallsReachTheCounter() throws IOException {
    assertThat(
            renamed(
                """
                define weak_odr protected void @swift_bridgeObjectRelease(ptr %0) #4 {
                  call void @swift_release_n(ptr %0, i32 1)
                  ret void
                }
                define void @main(ptr %0) #0 {
                  call void @swift_release_n(ptr %0, i32 2)
                }
                """))
        .isEqualTo(
            """
            declare void @swift_bridgeObjectRelease(ptr %0) #4
            define weak void @swiftmark_real_bridgeObjectRelease(ptr %0) #4 {
              call void @swiftmark_real_release_n(ptr %0, i32 1)
              ret void
            }
            define void @main(ptr %0) #0 {
              call void @swift_release_n(ptr %0, i32 2)
            }
            """);
  }

  @Test
  void aFunctionThatReturnsABoxKeepsItsConventionAndCountsOnce() throws IOException {
    assertThat(
            renamed(
                """
                define linkonce_odr hidden swiftcc { ptr, ptr } @swift_makeBoxUnique(ptr %0) #0 {
                  %1 = call swiftcc { ptr, ptr } @swift_allocBox(ptr %0)
                  call void @swift_releaseBox(ptr %0)
                }
                """))
        .isEqualTo(
            """
            declare swiftcc { ptr, ptr } @swift_makeBoxUnique(ptr %0) #0
            define weak swiftcc { ptr, ptr } @swiftmark_real_makeBoxUnique(ptr %0) #0 {
              %1 = call swiftcc { ptr, ptr } @swiftmark_real_allocBox(ptr %0)
              call void @swiftmark_real_releaseBox(ptr %0)
            }
            """);
  }

  @Test
  void aWasmDefinitionLeavesItsComdat() throws IOException {
    assertThat(
            renamed("define weak_odr ptr @swift_retain(ptr returned %0) #1 comdat !dbg !7 {\n}\n"))
        .isEqualTo(
            """
            declare ptr @swift_retain(ptr returned %0) #1
            define weak ptr @swiftmark_real_retain(ptr returned %0) #1 !dbg !7 {
            }
            """);
  }
}
