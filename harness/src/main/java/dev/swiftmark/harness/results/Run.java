package dev.swiftmark.harness.results;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.plan.Shard;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.toolchains.Toolchain;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run file.
 *
 * @param complete false if the run was interrupted or lacks a shard, which makes it unfit as a
 *     baseline
 * @param command the one that measured it; absent for joined shards
 * @param gate how it fared, if the nightly job stored it
 * @param claims those of the groups that were run; absent from the file if there are none
 * @param accounts of what regressed, if the nightly job measured it
 */
@JsonPropertyOrder({"schema", "id", "startedAt", "complete", "shard", "command", "outcome"})
@JsonAutoDetect(isGetterVisibility = JsonAutoDetect.Visibility.NONE)
public record Run(
    int schema,
    @JsonProperty(required = true) String id,
    @JsonProperty(required = true) String startedAt,
    boolean complete,
    @Nullable String shard,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Origin command,
    List<Machine> machines,
    List<Toolchain.Identity> toolchains,
    Source source,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Night gate,
    List<Result> results,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Claim> claims,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Account> accounts) {

  public static final int SCHEMA = 1;

  /** The commands that store a run. */
  public enum Origin {
    RUN,
    NIGHTLY;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * What was measured.
   *
   * @param commit HEAD of the folder that swiftmark ran in, if git has one
   * @param dirty whether the files differed from that commit; absent where that is unknown
   * @param repository the web address of its remote, without credentials
   * @param namedByPath whether benchmarks are named by their paths from the project's root. In
   *     files that lack it, a name begins at the file or folder that was asked for
   * @param hashes of each program's files
   * @param parts of each program, apart for the benchmark and for the code under it
   * @param given for each program that got input, data or variables, or ends with another status
   * @param plan of a shard, a hash of what the whole run measures
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Source(
      @Nullable String commit,
      @Nullable Boolean dirty,
      @Nullable String repository,
      @Nullable Boolean namedByPath,
      Map<String, String> hashes,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, SourceParts> parts,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Given> given,
      @Nullable String plan) {
    public Source {
      hashes = hashes == null ? Map.of() : hashes;
      parts = parts == null ? Map.of() : new TreeMap<>(Map.copyOf(parts));
      given = given == null ? Map.of() : new TreeMap<>(Map.copyOf(given));
    }

    public static Source of(
        @Nullable String commit, @Nullable Boolean dirty, Map<String, String> hashes) {
      return new Source(commit, dirty, null, true, hashes, Map.of(), Map.of(), null);
    }

    public Source with(Map<String, Given> others) {
      return new Source(commit, dirty, repository, namedByPath, hashes, parts, others, plan);
    }

    public Source withParts(Map<String, SourceParts> others) {
      return new Source(commit, dirty, repository, namedByPath, hashes, others, given, plan);
    }

    public Source in(@Nullable String address) {
      return new Source(commit, dirty, address, namedByPath, hashes, parts, given, plan);
    }

    public Given givenTo(Series series) {
      return given.getOrDefault(series.program(), Given.NOTHING);
    }

    /** A block's source is its program's. */
    public Optional<String> hashOf(Series series) {
      return Optional.ofNullable(hashes.get(series.program()));
    }

    /** Files give PROGRAM/BLOCK as one name, and only the list of programs shows where it parts. */
    private Result parted(Result result) {
      String whole = result.series().program();
      for (int end = whole.length(); end > 0; end = whole.lastIndexOf('/', end - 1)) {
        if (hashes.get(whole.substring(0, end)) == null) continue;
        if (end == whole.length()) break;
        Series series = result.series();
        String block = Series.benchmark(whole, series.block()).substring(end + 1);
        return result.in(series.of(whole.substring(0, end), block).at(series.parameter()));
      }
      return result;
    }
  }

  public Run {
    if (Stream.of(id, machines, toolchains, source, results).anyMatch(Objects::isNull)) {
      throw new IllegalArgumentException("id, machines, toolchains, source or results is missing");
    }
    machines = List.copyOf(machines);
    toolchains = List.copyOf(toolchains);
    results = results.stream().map(source::parted).toList();
    claims = claims == null ? List.of() : List.copyOf(claims);
    accounts = accounts == null ? List.of() : List.copyOf(accounts);
    if (toolchains.stream().anyMatch(each -> each.selector() == null || each.version() == null))
      throw new IllegalArgumentException("a toolchain lacks its selector or its version");
    for (Claim claim : claims) {
      Result.requireFigures(Stream.of(claim.within()));
      for (Claim.Finding finding : claim.findings())
        for (Claim.Score figure : finding.figures())
          Result.requireFigures(Stream.of(figure.score(), figure.ratio()));
    }
  }

  /** A complete run, under a new id. */
  public static Run of(
      Instant startedAt,
      List<Machine> machines,
      List<Toolchain.Identity> toolchains,
      Source source,
      List<Result> results) {
    return new Run(
        SCHEMA,
        newId(startedAt),
        startedAt.toString(),
        true,
        null,
        null,
        machines,
        toolchains,
        source,
        null,
        results,
        List.of(),
        List.of());
  }

  /** An id sorts by time, and is one that no other writer can choose. */
  private static String newId(Instant startedAt) {
    String time =
        startedAt
            .plusNanos(1)
            .toString()
            .replaceAll("[-:.]", "")
            .substring(0, "20270102T100144123".length());
    return time + "Z-" + HexFormat.of().toHexDigits(new SecureRandom().nextInt());
  }

  /** It is repeated at the top of the file, where scripts look for it. */
  @JsonProperty(access = JsonProperty.Access.READ_ONLY)
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public @Nullable Outcome outcome() {
    return gate == null ? null : gate.outcome();
  }

  /** Runs of one lane follow each other. A job that runs on several platforms labels each. */
  public String lane() {
    return machines.isEmpty() ? "" : Objects.requireNonNullElse(machines.get(0).label(), "");
  }

  /** Whether later nights can be judged against it. One that was made by hand is no night. */
  public boolean isNight() {
    return complete && shard == null && command != Origin.RUN;
  }

  /** A file that does not describe the machine still tells it from others by its id. */
  public Machine machineOf(Result result) {
    for (Machine each : machines) if (each.id().equals(result.machine())) return each;
    return new Machine(
        String.valueOf(result.machine()), "machine " + result.machine(), 0, "", null);
  }

  public Optional<Toolchain.Identity> toolchain(String selector) {
    return toolchains.stream().filter(each -> each.selector().equals(selector)).findFirst();
  }

  public Run by(Origin origin) {
    return new Run(
        schema,
        id,
        startedAt,
        complete,
        shard,
        origin,
        machines,
        toolchains,
        source,
        gate,
        results,
        claims,
        accounts);
  }

  public Run as(Shard part, Plan whole) {
    Source ofPlan =
        new Source(
            source.commit(),
            source.dirty(),
            source.repository(),
            source.namedByPath(),
            source.hashes(),
            source.parts(),
            source.given(),
            whole.hash());
    return new Run(
        schema,
        id,
        startedAt,
        complete,
        part.toString(),
        command,
        machines,
        toolchains,
        ofPlan,
        gate,
        results,
        claims,
        accounts);
  }

  public Run interrupted() {
    return new Run(
        schema,
        id,
        startedAt,
        false,
        shard,
        command,
        machines,
        toolchains,
        source,
        gate,
        results,
        claims,
        accounts);
  }

  public Run withResults(List<Result> others) {
    return with(gate, others, claims, accounts);
  }

  public Run withClaims(List<Claim> others) {
    return with(gate, results, others, accounts);
  }

  public Run withAccounts(List<Account> others) {
    return with(gate, results, claims, others);
  }

  public Run judged(Night night) {
    return with(night, results, claims, accounts);
  }

  private Run with(
      @Nullable Night gate, List<Result> results, List<Claim> claims, List<Account> accounts) {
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
        gate,
        results,
        claims,
        accounts);
  }
}
