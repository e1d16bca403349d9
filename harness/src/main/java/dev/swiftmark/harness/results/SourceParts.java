package dev.swiftmark.harness.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.toolchains.base.Digest;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Hashes of a program's two parts, which tell an edit to a benchmark from one to what it measures.
 *
 * @param under of the modules that it imports; absent if it has none
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record SourceParts(@Nullable String benchmark, @Nullable String under) {
  /** A benchmark of Swift's own suite is a module of its name, below a driver. */
  public static SourceParts of(Benchmark measured) {
    Digest own = new Digest();
    Digest under = new Digest();
    boolean importsAny = false;
    for (SwiftModule module : measured.program().modules()) {
      if (module.isMain() || module.name().equals(measured.name()))
        own.add(module.sources().hash());
      else {
        under.add(module.sources().hash());
        importsAny = true;
      }
    }
    return new SourceParts(brief(own), importsAny ? brief(under) : null);
  }

  private static String brief(Digest digest) {
    return digest.finish().substring(0, 12);
  }

  /** For two programs that are known to differ. */
  public Comparison.Edit editTo(SourceParts later) {
    boolean own = !Objects.equals(benchmark, later.benchmark);
    if (Objects.equals(under, later.under))
      return own ? Comparison.Edit.BENCHMARK : Comparison.Edit.OTHER;
    return own ? Comparison.Edit.BOTH : Comparison.Edit.CODE_UNDER_IT;
  }
}
