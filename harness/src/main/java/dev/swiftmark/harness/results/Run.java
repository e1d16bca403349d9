package dev.swiftmark.harness.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.plan.Shard;
import dev.swiftmark.toolchains.Toolchain;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run file.
 *
 * @param complete false if the run was interrupted or lacks a shard, which makes it unfit as a
 *     baseline
 * @param command the one that measured it; absent for joined shards
 * @param claims those of the groups that were run; absent from the file if there are none
 */
public record Run(
    int schema,
    @JsonProperty(required = true) String id,
    @JsonProperty(required = true) String startedAt,
    boolean complete,
    @Nullable String shard,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String command,
    List<Machine> machines,
    List<Toolchain.Identity> toolchains,
    Source source,
    List<Result> results,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Claim> claims) {
  public static final int SCHEMA = 1;

  /**
   * What was measured.
   *
   * @param commit HEAD of the folder that swiftmark ran in, if git has one
   * @param hashes of each benchmark's files
   * @param plan of a shard, a hash of what the whole run measures
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Source(@Nullable String commit, Map<String, String> hashes, @Nullable String plan) {
    public Source {
      hashes = hashes == null ? Map.of() : hashes;
    }

    public Source(@Nullable String commit, Map<String, String> hashes) {
      this(commit, hashes, null);
    }

    /** A block's source is its file's. */
    public Optional<String> hashOf(String benchmark) {
      return programOf(benchmark).map(hashes::get);
    }

    public Optional<String> programOf(String benchmark) {
      for (String name = benchmark;
          !name.isEmpty();
          name = name.substring(0, Math.max(0, name.lastIndexOf('/')))) {
        if (hashes.get(name) != null) return Optional.of(name);
      }
      return Optional.empty();
    }
  }

  public Run {
    if (Stream.of(id, machines, toolchains, source, results).anyMatch(Objects::isNull)) {
      throw new IllegalArgumentException("id, machines, toolchains, source or results is missing");
    }
    machines = List.copyOf(machines);
    toolchains = List.copyOf(toolchains);
    results = List.copyOf(results);
    claims = claims == null ? List.of() : List.copyOf(claims);
    if (toolchains.stream().anyMatch(each -> each.selector() == null || each.version() == null))
      throw new IllegalArgumentException("a toolchain lacks its selector or its version");
    for (Claim claim : claims) {
      Result.requireFigures(Stream.of(claim.within()));
      for (Claim.Finding finding : claim.findings())
        for (Claim.Figure figure : finding.figures())
          Result.requireFigures(Stream.of(figure.score(), figure.ratio()));
    }
  }

  public Run(
      int schema,
      String id,
      String startedAt,
      boolean complete,
      @Nullable String shard,
      List<Machine> machines,
      List<Toolchain.Identity> toolchains,
      Source source,
      List<Result> results,
      List<Claim> claims) {
    this(
        schema,
        id,
        startedAt,
        complete,
        shard,
        null,
        machines,
        toolchains,
        source,
        results,
        claims);
  }

  /** Sorts by time, and is one that no other writer can choose. */
  public static String newId(Instant startedAt) {
    String time =
        startedAt
            .plusNanos(1)
            .toString()
            .replaceAll("[-:.]", "")
            .substring(0, "20270102T100144123".length());
    return time + "Z-" + HexFormat.of().toHexDigits(new SecureRandom().nextInt());
  }

  /** Runs of one lane follow each other. A job that runs on several platforms labels each. */
  public String lane() {
    return machines.isEmpty() ? "" : Objects.requireNonNullElse(machines.get(0).label(), "");
  }

  public Run as(Shard part, Plan whole) {
    return new Run(
        schema,
        id,
        startedAt,
        complete,
        part.toString(),
        command,
        machines,
        toolchains,
        new Source(source.commit(), source.hashes(), whole.hash()),
        results,
        claims);
  }

  public Run by(String name) {
    return new Run(
        schema,
        id,
        startedAt,
        complete,
        shard,
        name,
        machines,
        toolchains,
        source,
        results,
        claims);
  }

  public Run on(List<Machine> otherMachines, List<Toolchain.Identity> otherToolchains) {
    return new Run(
        schema,
        id,
        startedAt,
        complete,
        shard,
        command,
        otherMachines,
        otherToolchains,
        source,
        results,
        claims);
  }

  public Run with(List<Result> otherResults, boolean isComplete) {
    return new Run(
        schema,
        id,
        startedAt,
        isComplete,
        shard,
        command,
        machines,
        toolchains,
        source,
        otherResults,
        claims);
  }

  public Run with(List<Claim> otherClaims) {
    return new Run(
        schema,
        id,
        startedAt,
        complete,
        shard,
        command,
        machines,
        toolchains,
        source,
        results,
        otherClaims);
  }
}
