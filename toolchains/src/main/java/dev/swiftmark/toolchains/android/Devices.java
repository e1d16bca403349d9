package dev.swiftmark.toolchains.android;

import dev.swiftmark.toolchains.base.Once;
import dev.swiftmark.toolchains.base.Unavailable;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.host.SearchPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The Android devices that adb knows. Each is opened once, and cleaned at the command's end. */
public final class Devices implements AutoCloseable {
  /** The serial of a device on Wi-Fi can hold a space. */
  private static final Pattern LISTED = Pattern.compile("(?m)^(\\S.*)\\t(\\w+)");

  private final Host host;
  private final Once<String, Device> chosen = new Once<>();
  private final Map<String, Device> opened = new ConcurrentHashMap<>();

  public Devices(Host host) {
    this.host = host;
  }

  /**
   * With no serial, ANDROID_SERIAL or the only device. Throws a {@link UserError} with the remedy.
   */
  public Device open(String serial) throws IOException {
    String wanted = serial.isEmpty() ? System.getenv().getOrDefault("ANDROID_SERIAL", "") : serial;
    return chosen.get(
        wanted,
        () -> {
          Command adb = adb();
          Completed listing = host.run(adb.with("devices"));
          if (!listing.succeeded())
            throw new UserError("adb cannot list devices: " + listing.complaint());
          String found = choose(listing.stdout(), wanted);
          Device device = opened.computeIfAbsent(found, unused -> new Device(host, adb, found));
          device.requireBooted();
          return device;
        });
  }

  static String choose(String listing, String wanted) {
    Map<String, String> states = new TreeMap<>();
    LISTED.matcher(listing).results().forEach(line -> states.put(line.group(1), line.group(2)));
    String all = String.join(", ", states.keySet());
    if (states.isEmpty())
      throw new Unavailable(
          "No Android device is connected. Connect one with USB debugging on, or start an"
              + " emulator.");
    if (wanted.isEmpty() && states.size() > 1)
      throw new Unavailable(
          "Several Android devices are connected: " + all + ". Choose with --runner adb:SERIAL.");
    String serial = wanted.isEmpty() ? all : wanted;
    String problem =
        switch (states.getOrDefault(serial, "")) {
          case "device" -> "";
          case "" -> "is not connected. Choose one of: " + all + ".";
          case "unauthorized" ->
              "is unauthorized. Unlock it, and allow USB debugging from this computer.";
          case "no" -> "cannot be opened by this user. Add a udev rule for it, and reconnect it.";
          default -> "is " + states.get(serial) + ". Reconnect or restart it.";
        };
    if (!problem.isEmpty()) throw new Unavailable("The Android device " + serial + " " + problem);
    return serial;
  }

  private static Command adb() {
    Path adb =
        Stream.concat(
                SearchPath.find("adb").stream(),
                Ndk.androidSdks().map(sdk -> sdk.resolve("platform-tools/adb")))
            .filter(Files::isExecutable)
            .findFirst()
            .orElseThrow(
                () ->
                    new Unavailable(
                        "There is no adb on PATH or in ANDROID_HOME. Install Android's platform"
                            + " tools."));
    // Its keys, and the way to its server.
    return Command.of(adb)
        .inheriting(
            System.getenv().keySet().stream()
                .filter(name -> name.matches("HOME|PATH|TMPDIR|ADB_.*|ANDROID_.*"))
                .toArray(String[]::new));
  }

  @Override
  public void close() {
    opened.values().forEach(Device::clean);
  }
}
