package dev.swiftmark.targets.build;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.function.IOPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One cacheable part of a build: files are written into a folder of its own, and commands run
 * there. Its key covers its files, its commands, its toolchain and the steps before it. What the
 * commands read from elsewhere is known only once they have run, so the cache keeps track of that.
 *
 * @param title what a failure is reported as, such as "Compiling"
 * @param product the name of the file that it leaves
 */
public record Step(
    Toolchain toolchain,
    String key,
    String title,
    String product,
    Map<String, Content> files,
    List<Step> inputs,
    List<Action> actions,
    List<Diagnosis> diagnoses) {
  public sealed interface Action {}

  /**
   * It needs no report if it reads only the step's own files, its inputs and the toolchain.
   *
   * @param preferred is tried first, and where it succeeds the command is not run
   */
  public record Run(Command command, @Nullable InputReport report, @Nullable Command preferred)
      implements Action {
    public Run(Command command, @Nullable InputReport report) {
      this(command, report, null);
    }
  }

  /** Brings an earlier step's product into this one's folder. */
  public record Take(Step input) implements Action {}

  /**
   * Changes a file by code of ours.
   *
   * @param code the classes that hold that code, whose bytes are part of the key
   */
  public record Edit(String file, List<Class<?>> code, IOBiConsumer<Path, Writer> copy)
      implements Action {}

  /** Says what a failed command's output means, where that is more than that the build failed. */
  public interface Diagnosis {
    Optional<NotMeasured> explain(String output, IOPredicate<Step> builds) throws IOException;
  }

  /** In a command, stands for the cache's folder. */
  public static final String CACHE = "${swiftmark.cache}";

  /**
   * Begins the path of a compiler's module cache, which works only at the path that it was made at.
   */
  public static final String MODULES = "${swiftmark.modules}";

  public static String moduleCacheOf(Toolchain toolchain) {
    return MODULES + toolchain.identity().fingerprint();
  }

  public boolean usesModuleCache() {
    return actions.stream()
        .anyMatch(
            action ->
                action instanceof Run run
                    && run.command().words().contains(moduleCacheOf(toolchain)));
  }

  public static Builder of(Toolchain toolchain, String title, String product) {
    return new Builder(toolchain, title, product);
  }

  /** For a timed build, whose figure must not hold a failed attempt. */
  Step withoutAttempts() {
    List<Action> sure =
        actions.stream()
            .map(
                action -> action instanceof Run run ? new Run(run.command(), run.report()) : action)
            .toList();
    return new Step(toolchain, key, title, product, files, inputs, sure, diagnoses);
  }

  public Host.ForBuilds host() {
    return toolchain.host();
  }

  /** For the commands of later steps. The cache puts the real folder in its place. */
  public String folder() {
    return CACHE + "/builds/" + key;
  }

  public String path() {
    return folder() + "/" + product;
  }

  public static final class Builder {
    private final Digest key = new Digest();
    private final Toolchain toolchain;
    private final String title;
    private String product;
    private final SortedMap<String, Content> files = new TreeMap<>();
    private final List<Step> inputs = new ArrayList<>();
    private final List<Action> actions = new ArrayList<>();
    private final List<Diagnosis> diagnoses = new ArrayList<>();

    private Builder(Toolchain toolchain, String title, String product) {
      this.toolchain = toolchain;
      this.title = title;
      this.product = product;
      key.add(toolchain.identity().fingerprint()).add(product);
    }

    public Builder files(Map<String, Content> more) {
      files.putAll(more);
      return this;
    }

    public Builder after(List<Step> more) {
      inputs.addAll(more);
      more.forEach(input -> key.add(input.key()));
      return this;
    }

    public Builder taking(Step input) {
      actions.add(new Take(input));
      return after(List.of(input));
    }

    /** For what matters to the product, and is in no command and no file that one reports. */
    public Builder dependingOn(String stamp) {
      key.add(stamp);
      return this;
    }

    public Builder run(Command command) {
      return run(new Run(command, null));
    }

    /** For a command that can read the user's files, or the system's. */
    public Builder run(Command command, InputReport report) {
      key.add(report.format());
      return run(new Run(command, report));
    }

    private Builder run(Run run) {
      actions.add(run);
      Command command = run.command();
      command.words().forEach(key::add);
      key.add(command.environment());
      return this;
    }

    /** Gives the command before it an alternative that is better, and that may fail. */
    Builder preferring(Command preferred) {
      Run usual = (Run) actions.remove(actions.size() - 1);
      actions.add(new Run(usual.command(), usual.report(), preferred));
      preferred.words().forEach(key::add);
      return this;
    }

    public Builder edit(Edit edit) {
      actions.add(edit);
      key.add(edit.file());
      edit.code().forEach(type -> key.add(Support.code(type)));
      return this;
    }

    /** For when further actions make another product. */
    public Builder leaving(String newProduct) {
      product = newProduct;
      return this;
    }

    public Builder diagnosing(Diagnosis diagnosis) {
      diagnoses.add(diagnosis);
      return this;
    }

    public Step build() {
      return new Step(
          toolchain, key.add(files).finish(), title, product, files, inputs, actions, diagnoses);
    }
  }
}
