package dev.swiftmark.targets.binary;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The stretches of a file that hold something. They may overlap. */
final class Extents {
  private record Extent(long start, long end) {}

  private final long fileLength;
  private final List<Extent> extents = new ArrayList<>();

  Extents(long fileLength) {
    this.fileLength = fileLength;
  }

  void add(long start, long length) {
    if (length == 0) return;
    if (start < 0 || length < 0 || length > fileLength - start)
      throw new IllegalArgumentException("a part lies outside the file");
    extents.add(new Extent(start, start + length));
  }

  /** The bytes that no stretch covers. */
  long gaps() {
    extents.sort(Comparator.comparingLong(Extent::start));
    long gaps = 0;
    long reached = 0;
    for (Extent extent : extents) {
      gaps += Math.max(0, extent.start() - reached);
      reached = Math.max(reached, extent.end());
    }
    return gaps + fileLength - reached;
  }
}
