package dev.swiftmark.harness.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.host.Hardware;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What timings depend on. Machines that agree in all of it share an id; the host's name is no part.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Machine(String id, String cpu, int cores, String os, @Nullable String label) {
  private static final Pattern POINT_RELEASE = Pattern.compile("(\\d+)(\\.\\d+)+\\S*");

  /** The kind is asked for with every timing of every run, and there are few machines. */
  private static final Map<Machine, Machine> KINDS = new ConcurrentHashMap<>();

  public Machine {
    if (id == null || cpu == null || os == null)
      throw new IllegalArgumentException("a machine lacks its id, cpu or os");
  }

  public static Machine here(@Nullable String label) throws IOException {
    return of(Hardware.here(), label);
  }

  public static Machine of(Hardware hardware, @Nullable String label) {
    Digest all =
        new Digest()
            .add(hardware.cpu())
            .add(hardware.cores())
            .add(hardware.os())
            .add(label == null ? "" : label);
    return new Machine(
        all.finish().substring(0, 8), hardware.cpu(), hardware.cores(), hardware.os(), label);
  }

  public String description() {
    return cpu + ", " + cores + " cores, " + os + (label == null ? "" : ", " + label);
  }

  /**
   * Equal for machines that differ only by a point release of their system, as 24.04.1 and 24.04.2.
   */
  public Machine kind() {
    return KINDS.computeIfAbsent(
        this,
        unused -> new Machine("", cpu, cores, POINT_RELEASE.matcher(os).replaceAll("$1"), label));
  }

  public boolean isLike(Machine other) {
    return equals(other) || kind().equals(other.kind());
  }
}
