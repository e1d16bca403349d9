package dev.swiftmark.harness.dashboard;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.json.JsonMapper;

/** Points arrive by run and are wanted by series. They wait on disk, since years do not fit. */
final class Spool {
  private static final int MOST_BYTES_HELD = 16 << 20;

  private final Path folder;
  private final Map<Integer, ByteArrayOutputStream> held = new HashMap<>();
  private int bytesHeld;

  Spool(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
  }

  void add(int series, ChartPoint point) throws IOException {
    byte[] json = JsonMapper.shared().writeValueAsBytes(point);
    held.computeIfAbsent(series, unused -> new ByteArrayOutputStream()).writeBytes(json);
    bytesHeld += json.length;
    if (bytesHeld > MOST_BYTES_HELD) flush();
  }

  /** Each series can be taken once. */
  List<ChartPoint> take(int series) throws IOException {
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    Path file = fileOf(series);
    if (Files.exists(file)) {
      Files.copy(file, json);
      Files.delete(file);
    }
    ByteArrayOutputStream newest = held.remove(series);
    if (newest != null) newest.writeTo(json);
    // Given a parser, Jackson does not take the first point for an array around all of them.
    try (MappingIterator<ChartPoint> points =
        JsonMapper.shared()
            .readerFor(ChartPoint.class)
            .readValues(JsonMapper.shared().createParser(json.toByteArray()))) {
      return points.readAll();
    }
  }

  private void flush() throws IOException {
    for (Map.Entry<Integer, ByteArrayOutputStream> each : held.entrySet()) {
      Files.write(
          fileOf(each.getKey()),
          each.getValue().toByteArray(),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    }
    held.clear();
    bytesHeld = 0;
  }

  private Path fileOf(int series) {
    return folder.resolve(Integer.toString(series));
  }
}
