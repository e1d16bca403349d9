package dev.swiftmark.harness.results;

import tools.jackson.core.JsonGenerator;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.util.MinimalPrettyPrinter;
import tools.jackson.databind.json.JsonMapper;

/**
 * JSON with a line for each entry of the outer levels, so that a file is both small and diffable.
 */
public final class Json {
  private Json() {}

  /** Entries down to this depth start a line. */
  public static String write(Object value, int depth) {
    return JsonMapper.shared().writer().with(byLine(depth)).writeValueAsString(value) + "\n";
  }

  private static PrettyPrinter byLine(int depth) {
    return new MinimalPrettyPrinter() {
      @Override
      public void beforeObjectEntries(JsonGenerator json) {
        newLine(json);
      }

      @Override
      public void beforeArrayValues(JsonGenerator json) {
        newLine(json);
      }

      @Override
      public void writeObjectEntrySeparator(JsonGenerator json) {
        json.writeRaw(',');
        newLine(json);
      }

      @Override
      public void writeArrayValueSeparator(JsonGenerator json) {
        json.writeRaw(',');
        newLine(json);
      }

      private void newLine(JsonGenerator json) {
        int level = json.streamWriteContext().getNestingDepth();
        if (level <= depth) json.writeRaw("\n" + " ".repeat(level));
      }
    };
  }
}
