package dev.swiftmark.targets.build;

import dev.swiftmark.toolchains.host.Command;
import java.util.List;
import java.util.Optional;

/**
 * How a compiler or a linker is asked which files it read. The options are apart from the command,
 * so that a build whose time is a metric runs without them.
 *
 * @param throughDriver whether swiftc starts the linker, and must pass the options on
 */
public record InputReport(Format format, boolean throughDriver) {
  /** Where the tools write that take a name for their report. */
  public static final String FILE = "swiftmark-inputs.d";

  public enum Format {
    /** Rules for make, in a file beside each output. */
    SWIFTC("-emit-dependencies", "-track-system-dependencies"),
    /** A rule for make. */
    CLANG("-MD", "-MF", FILE),
    /** A rule for make, with one file to a line. Only lld escapes the names. */
    ELF_LINKER("--dependency-file=" + FILE),
    /** Records that begin with a byte for their kind, and end with a NUL. */
    APPLE_LINKER("-dependency_info", FILE),
    /** The names of the loaded files, printed. wasm-ld and older GNU linkers offer no more. */
    LINKER_TRACE("--trace"),
    /** The tool cannot say. */
    NONE;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> options;

    Format(String... options) {
      this.options = List.of(options);
    }
  }

  public static InputReport of(Format format) {
    return new InputReport(format, false);
  }

  public List<String> options() {
    return throughDriver
        ? Command.of().withEach("-Xlinker", format.options).words()
        : format.options;
  }

  /** What to ask instead, after the command failed with that output. */
  public Optional<InputReport> after(String complaint) {
    return switch (format) {
      // swiftc has no report for a syntax tree.
      case SWIFTC -> instead(Format.NONE, complaint.contains("support emitting dependency"));
      case ELF_LINKER -> instead(Format.LINKER_TRACE, complaint.contains("--dependency-file"));
      // The trace would bury the linker's message, so the link fails once more without it.
      case LINKER_TRACE -> instead(Format.NONE, true);
      default -> Optional.empty();
    };
  }

  private Optional<InputReport> instead(Format other, boolean refused) {
    return refused ? Optional.of(new InputReport(other, throughDriver)) : Optional.empty();
  }
}
