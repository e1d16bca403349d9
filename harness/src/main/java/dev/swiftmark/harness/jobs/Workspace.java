package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.git.GitTree;
import dev.swiftmark.harness.measure.Equipment;
import dev.swiftmark.harness.measure.Journal;
import dev.swiftmark.harness.measure.MachineLock;
import dev.swiftmark.harness.measure.Session;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.plan.Planner;
import dev.swiftmark.harness.plan.Request;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.targets.Prerequisites;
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
import dev.swiftmark.toolchains.swiftorg.LocalSdks;
import dev.swiftmark.toolchains.swiftorg.SdkBundle;
import dev.swiftmark.toolchains.swiftorg.Sdks;
import dev.swiftmark.toolchains.swiftorg.SwiftOrg;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import org.apache.commons.io.function.IOSupplier;

/**
 * What a command works with on this machine. Commands that still run end with the process.
 *
 * @param offline the prerequisites that need no download
 */
public record Workspace(
    Equipment equipment,
    Host.ForBuilds host,
    Toolchains toolchains,
    Prerequisites offline,
    Planner planner,
    Scratch scratch,
    CacheUse cacheUse) {
  public static Workspace in(Home home, Console console) {
    LocalHost host = new LocalHost(console);
    MachineLock lock = MachineLock.ofThisMachine(home, console);
    Workspace workspace = on(host, home, console, lock, new Random());
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  host.close();
                  workspace.close();
                }));
    return workspace;
  }

  /** The caller closes it, and ends what still runs on the host. */
  public static Workspace on(
      Host.ForBuilds host, Home home, Console console, MachineLock lock, Random chance) {
    Scratch scratch = new Scratch(home);
    Containers containers = new Containers(scratch, console);
    Devices devices = new Devices(host);
    Store store = new Store(home, console);
    DebianArchive debian = new DebianArchive(host, scratch, console);
    Downloads downloads = new Downloads(console);
    LocalSdks ownSdks = new LocalSdks(store, home.cache(), console);
    BiFunction<Downloads, Console, Prerequisites> prerequisites =
        (allowed, told) ->
            new Prerequisites(
                host,
                new Kits(store, host, debian, allowed),
                new Sdks(ownSdks, store, allowed, home.cache(), told),
                containers,
                devices);
    Toolchains toolchains =
        new Toolchains(
            store, host, debian, new SwiftOrg(store, host, downloads, home, console), containers);
    CacheUse cacheUse = new CacheUse(home.cache(), console);
    Prerequisites offline = prerequisites.apply(downloads.forbidden(), Console.silent());
    return new Workspace(
        new Equipment(
            prerequisites.apply(downloads, console), home, console, lock, scratch, chance),
        host,
        toolchains,
        offline,
        new Planner(toolchains, offline, home, console, cacheUse::begin),
        scratch,
        cacheUse);
  }

  public void close() {
    toolchains.store().close();
    toolchains.containers().close();
    prerequisites().devices().close();
    scratch.close();
    cacheUse.close();
  }

  /** For a command that prints a line of its own for each step. A bar leaves no line, and stays. */
  Workspace withoutProgressLines() {
    if (console().terminal() || console().verbose()) return this;
    Equipment quiet =
        new Equipment(
            prerequisites(),
            home(),
            Console.silent(),
            equipment.lock(),
            equipment.scratch(),
            equipment.chance());
    return new Workspace(quiet, host, toolchains, offline, planner, scratch, cacheUse);
  }

  public Home home() {
    return equipment.home();
  }

  public Console console() {
    return equipment.console();
  }

  public Prerequisites prerequisites() {
    return equipment.prerequisites();
  }

  /** For a command that plans nothing. */
  public List<SdkBundle> sdksNamedIn(Settings settings) throws IOException {
    return offline.sdks().local().open(settings.names("sdk", name -> name));
  }

  /** Does work that loads the machine, such as an install, while no other swiftmark is timing. */
  public <T> T working(IOSupplier<T> work) throws IOException {
    try (MachineLock.Permit permit = equipment.lock().forWork()) {
      return work.get();
    }
  }

  /** Planning can install toolchains and run SwiftPM. */
  public Plan plan(Request request) throws IOException {

    return working(() -> planner.plan(request));
  }

  /** For a session whose work is not kept if it is killed. */
  Session session(Plan plan, Machine machine) {
    return new Session(plan, machine, equipment, Journal.NONE);
  }

  /** The repository that swiftmark was started in. */
  GitTree git() throws IOException {
    return new GitTree(host, Settings.HERE.toRealPath());
  }
}
