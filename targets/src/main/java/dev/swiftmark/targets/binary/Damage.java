package dev.swiftmark.targets.binary;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import java.nio.BufferUnderflowException;
import net.fornwall.jelf.ElfException;
import org.apache.commons.io.function.IOSupplier;

/** The readers of binaries trust each count and offset, and leave the checks to their buffer. */
final class Damage {
  private Damage() {}

  static <T> T refusing(IOSupplier<T> reading) {
    try {
      return reading.asSupplier().get();
    } catch (IndexOutOfBoundsException
        | BufferUnderflowException
        | IllegalArgumentException
        | ArithmeticException
        | ElfException damaged) {
      throw new NotMeasured(Status.FAILED, "The program's file is cut short or damaged.");
    }
  }
}
