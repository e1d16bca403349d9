package dev.swiftmark.toolchains.android;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Once;
import dev.swiftmark.toolchains.base.Unavailable;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Hardware;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.host.LocalHost;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An Android device, through adb. adb's status proves nothing, so each command reports its own. */
public final class Device implements Host {
  private static final String CLOSING = "swiftmark-status ";
  private static final Pattern CLOSING_LINE =
      Pattern.compile("(?m)^" + CLOSING + "(\\d{1,3})\\s*\\z");
  private static final String ROOT = "/data/local/tmp/swiftmark-";

  private final Host local;
  private final Command adb;
  private final String serial;
  private final Path folder = Path.of(ROOT + UUID.randomUUID().toString().substring(0, 8));
  private final Once<Path, Path> pushed = new Once<>();
  private final Once<String, String> properties = new Once<>();
  private volatile boolean used;

  Device(Host local, Command adb, String serial) {
    this.local = local;
    this.adb = adb.with("-s", serial);
    this.serial = serial;
  }

  @Override
  public Completed run(Command command) throws IOException {
    // adb joins its arguments without quoting them.
    String line = command.whole() + "; status=$?; echo; echo " + CLOSING + "$status";
    Completed outcome = local.run(adb.with("shell", line).within(command.limit()));
    if (outcome.timedOut()) return outcome;
    // Before Android 7, output goes through a terminal.
    String printed = outcome.stdout().replace("\r\n", "\n");
    Matcher closing = CLOSING_LINE.matcher(printed);
    if (!closing.find()) throw dropped(outcome.stderr());
    return new Completed(
        Integer.parseInt(closing.group(1)),
        false,
        printed.substring(0, Math.max(0, closing.start() - 1)),
        outcome.stderr());
  }

  /** Once for each file or folder. Those of one folder stay together, as libraries must. */
  @Override
  public Path put(Path file) throws IOException {
    used = true;
    String group = new Digest().add(requireNonNull(file.getParent())).finish().substring(0, 8);
    Path there = folder.resolve(group).resolve(file.getFileName());
    return pushed.get(
        file,
        () -> {
          Completed push = local.run(adb.with("push", file, there).within(Duration.ofMinutes(10)));
          Completed arrived = run(Command.of("chmod", "755", there));
          if (push.succeeded() && arrived.succeeded()) return there;
          throw new UserError(
              "Cannot push %s to the Android device %s: %s. Check its free space."
                  .formatted(
                      file.getFileName(), serial, (push.succeeded() ? arrived : push).complaint()));
        });
  }

  /** Such as arm64-v8a. */
  public String abi() throws IOException {
    return property("ro.product.cpu.abi");
  }

  @Override
  public Hardware hardware() throws IOException {
    String cpuinfo = run(Command.of("cat", "/proc/cpuinfo")).stdout();
    return new Hardware(
        (property("ro.product.model") + " " + Hardware.cpuIn(cpuinfo).orElse("")).strip(),
        (int) cpuinfo.lines().filter(line -> line.startsWith("processor")).count(),
        "Android " + property("ro.build.version.release") + " " + abi());
  }

  void requireBooted() throws IOException {
    if (!property("sys.boot_completed").equals("1"))
      throw new Unavailable("The Android device " + serial + " is still starting. Try again soon.");
  }

  private String property(String name) throws IOException {
    return properties.get(name, () -> run(Command.of("getprop", name)).stdout().strip());
  }

  private UserError dropped(String said) {
    return new UserError(
        "The Android device %s dropped in the middle of a command%s. Check its cable and its power, and try again."
            .formatted(serial, said.isBlank() ? "" : " (" + said.strip() + ")"));
  }

  /** Through a host of its own, since the command's has been closed by now. */
  void clean() {
    try {
      if (used)
        new LocalHost(Console.silent())
            .run(adb.with("shell", "rm -rf " + folder).within(Duration.ofSeconds(10)));
    } catch (IOException gone) {
      // Nothing more can be done for a device that does not answer.
    }
  }
}
