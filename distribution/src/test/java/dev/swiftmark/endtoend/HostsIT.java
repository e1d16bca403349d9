package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.targets.Status;
import dev.swiftmark.testing.Needs;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostsIT {
  private static final String ON_WASM =
      "run --format json --toolchain debian:sid --target wasm-embedded --metric";

  @TempDir Path folder;

  @Test
  void aJvmLoadsTheLibraryAndItsBlocksAreTimed() throws Exception {
    var outcome = Swiftmark.in(folder).measure("hosts/jni --metric launch,time,retains").expect(0);

    assertThat(outcome.results()).extracting(Result::runner).containsOnly("jvm");
    assertThat(outcome.scores("hosts/jni", "launch").get(0)).isGreaterThan(5e6);
    assertThat(outcome.scores("hosts/jni/from-java", "time").get(0))
        .isGreaterThan(outcome.scores("hosts/jni/within-swift", "time").get(0));
    assertThat(outcome.results("hosts/jni", "retains").get(0).status())
        .isEqualTo(Status.UNSUPPORTED);
  }

  @Test
  void nodeCallsAnExportAndIsCalledBack() throws Exception {
    Needs.program("node");

    var outcome = Swiftmark.in(folder).run(ON_WASM, "time", "hosts/node").expect(0);

    assertThat(outcome.results())
        .allMatch(result -> result.runner().equals("node") && result.value() > 10)
        .extracting(Result::benchmark)
        .containsExactly("hosts/node/within-swift", "hosts/node/export", "hosts/node/import");
  }

  @Test
  void whatAHostMakesSwiftDoIsCountedAndItsErrorsAreResults() throws Exception {
    Needs.program("node");
    var swiftmark =
        Swiftmark.in(folder)
            .write(
                "web/benchmark.toml",
                """
                variants.good.host = "good.js"
                variants.bad.host = "bad.js"
                variants.java.host = "Bad.java"
                """)
            .write(
                "web/Keep.swift",
                """
                final class Box {}
                var kept: Box?
                @_expose(wasm, "keep") @_cdecl("keep") public func keep() { kept = Box() }
                """)
            .write("web/good.js", "exports.main = ({ swift }) => [1, 2, 3].forEach(swift.keep);")
            .write("web/bad.js", "exports.main = ({ swift }) => swift.absent();")
            .write(
                "web/Bad.java",
                "class Bad { public static void main(String[] a) { throw new Error(\"wrong\"); }"
                    + " }");

    var outcome = swiftmark.run(ON_WASM, "allocations", "web").expect(3);
    var inAJvm = swiftmark.measure("web/java --metric wall").expect(3);

    assertThat(outcome.scores("web/good", "allocations")).containsExactly(3.0);
    assertThat(outcome.results("web/bad", "allocations").get(0).reason())
        .contains("swift.absent is not a function");
    assertThat(outcome.results("web/java", "allocations").get(0).reason())
        .contains("Use --target linux-dynamic");
    assertThat(inAJvm.results().get(0).reason()).contains("java.lang.Error: wrong");
  }
}
