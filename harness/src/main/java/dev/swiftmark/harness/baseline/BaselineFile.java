package dev.swiftmark.harness.baseline;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.toml.TomlFile;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where a project keeps its baseline. */
public record BaselineFile(Path path) {
  public static final String USUAL_NAME = "swiftmark-baseline.toml";

  private static final int LARGEST = 32 << 20;

  public Baseline read() throws IOException {
    if (Files.isDirectory(path))
      throw new UserError(path + " is a folder. Name a file for the baseline.");
    if (!Files.exists(path))
      throw new UserError(
          "There is no " + path + ". Write one with `swiftmark baseline update`, and commit it.");
    return BaselineReader.read(TomlFile.read(path, path.toString(), LARGEST));
  }

  /** For an update, which also starts from a file that was only created, as by mktemp. */
  public Baseline readIfAny() throws IOException {
    boolean isEmpty = Files.isRegularFile(path) && Files.size(path) == 0;
    return Files.exists(path) && !isEmpty ? read() : Baseline.EMPTY;
  }

  /** Lets a bad place fail before anything is built. */
  public void requireWritable() throws IOException {
    Path folder = real().getParent();
    while (folder != null && !Files.exists(folder)) folder = folder.getParent();
    if (folder == null || !Files.isDirectory(folder) || !Files.isWritable(folder))
      throw new UserError("Cannot write " + path + ". Name another file with --baseline-file.");
  }

  /** A reader sees the old file or the new one, and never a part. */
  public void write(Baseline baseline) throws IOException {
    Path real = real();
    try {
      new RunFiles(requireNonNull(real.getParent()))
          .replace(String.valueOf(real.getFileName()), BaselineText.of(baseline));
    } catch (IOException failure) {
      throw new UserError(
          "Cannot write %s (%s), so it is as it was. Make room beside it, or name another file with --baseline-file."
              .formatted(path, UserError.describe(failure)));
    }
  }

  /** A link stays one, and the file that it leads to is replaced. */
  private Path real() throws IOException {
    return Files.exists(path) ? path.toRealPath() : path.toAbsolutePath().normalize();
  }
}
