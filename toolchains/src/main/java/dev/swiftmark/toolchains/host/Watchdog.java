package dev.swiftmark.toolchains.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.swiftmark.toolchains.base.OwnCode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Ends the commands that still run when this process is killed. A compiler that lived on would
 * disturb the next timings, and write into a folder that the next build has taken over.
 */
final class Watchdog {
  /** The last line that it reads before the pipe closes names the processes. */
  private static final String SCRIPT =
      """
      while read -r line; do running=$line; done
      [ -n "$running" ] || exit 0
      kill -STOP $running
      "$@" $running
      kill -KILL $running
      """;

  private static final Set<Long> RUNNING = new HashSet<>();
  private static @Nullable Process shell;

  private Watchdog() {}

  /** Call it before the first command starts. */
  static synchronized void start() throws IOException {
    if (shell != null) return;
    Path java = OwnCode.JAVA_HOME.resolve("bin/java");
    Command ender = Command.of(java, "-XX:-UsePerfData", OwnCode.argumentsToRun(Watchdog.class));
    Process started =
        new ProcessBuilder(
                Command.of("/bin/sh", "-c", SCRIPT, "swiftmark-watchdog", ender.words()).words())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    shell = started;
    try {
      // An orderly exit ends its own commands, and would wait 300 ms for this child.
      Runtime.getRuntime().addShutdownHook(new Thread(started.toHandle()::destroyForcibly));
    } catch (IllegalStateException alreadyExiting) {
      // It ends when its pipe closes.
    }
  }

  static synchronized void watch(Process process) {
    RUNNING.add(process.pid());
    tell();
  }

  static synchronized void forget(Process process) {
    RUNNING.remove(process.pid());
    tell();
  }

  private static void tell() {
    StringJoiner line = new StringJoiner(" ", "", "\n");
    for (long id : RUNNING) line.add(Long.toString(id));
    try {
      OutputStream pipe = requireNonNull(shell).getOutputStream();
      pipe.write(line.toString().getBytes(UTF_8));
      pipe.flush();
    } catch (IOException gone) {
      // Ctrl-C reaches it too, and then this process ends its own commands.
    }
  }

  /** Kills a process, and all that it has started. */
  static void end(ProcessHandle process) {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  /** A shell has no portable way to find a process's descendants. */
  public static void main(String[] ids) {
    for (String id : ids) ProcessHandle.of(Long.parseLong(id)).ifPresent(Watchdog::end);
  }
}
