package dev.swiftmark.toolchains.host;

/** How a command ended, and the start of what it printed. */
public record Completed(int status, boolean timedOut, String stdout, String stderr) {
  public static final Completed TIMED_OUT = new Completed(-1, true, "", "");

  public boolean succeeded() {
    return status == 0 && !timedOut;
  }

  /** What the command said about its failure. */
  public String complaint() {
    if (timedOut) return "it did not finish in time";
    String said = (stderr.isBlank() ? stdout : stderr).strip();
    return said.isEmpty() ? "it exited with status " + status : said;
  }
}
