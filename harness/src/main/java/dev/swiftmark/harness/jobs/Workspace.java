package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.measure.Recorder;
import dev.swiftmark.harness.measure.Session;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.plan.swiftpm.DependencyVersions;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.targets.Supplies;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.Store;
import dev.swiftmark.toolchains.Toolchains;
import dev.swiftmark.toolchains.android.Devices;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.base.Scratch;
import dev.swiftmark.toolchains.container.Containers;
import dev.swiftmark.toolchains.debian.DebianArchive;
import dev.swiftmark.toolchains.debian.Kits;
import dev.swiftmark.toolchains.download.Downloads;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.host.LocalHost;
import dev.swiftmark.toolchains.swiftorg.Sdks;
import dev.swiftmark.toolchains.swiftorg.SwiftOrg;
import java.io.IOException;
import java.util.function.Function;

/**
 * What a command works with on this machine. Commands that still run end with the process.
 *
 * @param offline the supplies that need no download
 */
public record Workspace(
    Home home,
    Console console,
    Host.ForBuilds host,
    Toolchains toolchains,
    Supplies supplies,
    Supplies offline,
    Scratch scratch,
    CacheUse cacheUse,
    DependencyVersions versions) {
  public static Workspace in(Home home, Console console) {
    Scratch scratch = new Scratch(home);
    LocalHost host = new LocalHost(console);
    Containers containers = new Containers(scratch, console);
    Devices devices = new Devices(host);
    Store store = new Store(home, console);
    CacheUse cacheUse = new CacheUse(home.cache(), console);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  host.close();
                  store.close();
                  containers.close();
                  devices.close();
                  scratch.close();
                  cacheUse.close();
                }));
    DebianArchive debian = new DebianArchive(host, scratch, console);

    Downloads downloads = new Downloads(console);
    Function<Downloads, Supplies> supplies =
        allowed ->
            new Supplies(
                host,
                new Kits(store, host, debian, allowed),
                new Sdks(store, allowed),
                containers,
                devices);
    SwiftOrg swiftOrg = new SwiftOrg(store, host, downloads, home, console);
    return new Workspace(
        home,
        console,
        host,
        new Toolchains(store, host, debian, swiftOrg, containers),
        supplies.apply(downloads),
        supplies.apply(downloads.forbidden()),
        scratch,
        cacheUse,
        new DependencyVersions());
  }

  /** The toolchain for when none is named. The choice is printed. */
  public Selector defaultSelector() throws IOException {
    Toolchains.Choice choice = Toolchains.defaultFor(Settings.HERE);
    console.say("Using the toolchain " + choice.selector().name() + " (" + choice.reason() + ").");
    return choice.selector();
  }

  Session session(Plan plan, Recorder recorder) throws IOException {
    return new Session(plan, recorder, supplies, home, console);
  }
}
