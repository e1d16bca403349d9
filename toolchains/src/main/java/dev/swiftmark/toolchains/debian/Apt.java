package dev.swiftmark.toolchains.debian;

import dev.swiftmark.toolchains.base.Unavailable;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.download.Download;
import dev.swiftmark.toolchains.download.Proxies;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A private apt, which needs no root. It checks the archive's signature and resolves packages. */
public final class Apt {
  private static final Pattern LISTED =
      Pattern.compile("'(\\S+)' (\\S+)\\.deb (\\d+) SHA256:(\\p{XDigit}{64})");

  private final Host host;
  private final Path folder;

  public Apt(Host host, Path folder) {
    this.host = host;
    this.folder = folder;
  }

  /** With the machine's own settings and indexes, which it only reads. */
  static Apt ofThisMachine(Host host, Path folder) throws IOException {
    Files.writeString(folder.resolve("apt.conf"), "Acquire::ForceHash \"SHA256\";\n");
    return new Apt(host, folder);
  }

  static Command command(Object... words) {
    return Command.of(words)
        .inheriting("PATH", "APT_CONFIG")
        .withEnvironment(Proxies.from(System.getenv()).variables())
        .withEnvironment(Map.of("LC_ALL", "C"))
        .within(Duration.ofMinutes(10));
  }

  static Path keyring() {
    return Path.of(
        System.getenv()
            .getOrDefault(
                "SWIFTMARK_DEBIAN_KEYRING", "/usr/share/keyrings/debian-archive-keyring.gpg"));
  }

  /** The environment's proxies, over which apt's own settings win, as they do in apt. */
  Proxies proxies() throws IOException {
    Map<String, String> variables = new HashMap<>(Proxies.from(System.getenv()).variables());
    String settings = host.run(command("apt-config", "dump", "Acquire")).stdout();
    Matcher proxy = Pattern.compile("(?im)^Acquire::(https?)::Proxy \"(.+)\";$").matcher(settings);
    while (proxy.find()) {
      String name = proxy.group(1).toLowerCase(Locale.ROOT) + "_proxy";
      if (proxy.group(2).matches("(?i)direct|false")) variables.remove(name);
      else variables.put(name, proxy.group(2));
    }
    return new Proxies(variables);
  }

  /** Reads the suite's index from the first mirror that has one with a good signature. */
  public void update(String suite) throws IOException {
    String complaint = "this machine's apt settings name no Debian mirror";
    for (String mirror : Mirrors.candidates(host)) {
      configure(Mirrors.direct(mirror), suite);
      Completed update = host.run(aptGet("update", "-o", "APT::Update::Error-Mode=any"));
      if (update.succeeded()) return;
      complaint = update.complaint();
    }
    throw new UserError(
        "Cannot read Debian's index for %s: %s\nCheck the network and that debian-archive-keyring is up to date, or set %s to a mirror's address."
            .formatted(suite, complaint, Mirrors.VARIABLE));
  }

  private void configure(String mirror, String suite) throws IOException {
    for (String part : List.of("lists/partial", "archives/partial", "empty"))
      Files.createDirectories(folder.resolve(part));
    Files.writeString(folder.resolve("status"), "");
    Files.copy(keyring(), folder.resolve("keyring.gpg"), StandardCopyOption.REPLACE_EXISTING);
    Files.writeString(folder.resolve("sources.list"), "deb %s %s main\n".formatted(mirror, suite));
    // The machine's hooks, pins and extra indexes concern its own packages, not ours.
    Files.writeString(
        folder.resolve("apt.conf"),
        """
        #clear APT::Update;
        #clear APT::Default-Release;
        #clear APT::Architectures;
        #clear Acquire::IndexTargets::deb::DEP-11;
        #clear Acquire::IndexTargets::deb::Contents-deb;
        Dir::Etc { sourcelist "%1$s/sources.list"; sourceparts "%1$s/empty"; };
        Dir::Etc { trusted "%1$s/keyring.gpg"; trustedparts "%1$s/empty"; };
        Dir::Etc { preferences "%1$s/status"; preferencesparts "%1$s/empty"; };
        Dir::State { lists "%1$s/lists"; status "%1$s/status"; extended_states "%1$s/states"; };
        Dir::Cache "%1$s";
        Dir::Cache { archives "archives"; pkgcache "pkgcache.bin"; srcpkgcache ""; };
        Acquire { Languages "none"; GzipIndexes "false"; AllowInsecureRepositories "false"; ForceHash "SHA256"; };
        APT { Architectures { "%2$s"; }; Get::AllowUnauthenticated "false"; Sandbox::User "%3$s"; };
        Debug::NoLocking "true";
        """
            .formatted(folder, architecture(), System.getProperty("user.name")));
  }

  private static String architecture() {
    return System.getProperty("os.arch").replace("aarch64", "arm64");
  }

  /** The packages with all that they depend on. */
  List<Download> resolve(List<String> packages) throws IOException {
    return list(aptGet("install", "--no-install-recommends", "--print-uris", packages));
  }

  /** The packages alone. */
  List<Download> locate(List<String> packages) throws IOException {
    return list(aptGet("download", "--print-uris", packages).in(folder));
  }

  private List<Download> list(Command command) throws IOException {
    Completed listing = host.run(command);
    if (!listing.succeeded()) {
      throw new Unavailable(
          "apt cannot resolve the packages: "
              + listing.complaint()
              + "\nRun `sudo apt-get update`, try again later, or choose another --toolchain.");
    }
    return listing.stdout().lines().filter(line -> line.startsWith("'")).map(Apt::parse).toList();
  }

  /** A download is named {@code PACKAGE_VERSION_ARCHITECTURE}. */
  static Download parse(String line) {
    Matcher listed = LISTED.matcher(line.strip());
    if (!listed.matches())
      throw new UserError("apt lists a package without a SHA-256. Use another mirror.");
    return new Download(
        listed.group(2).replace("%3a", ":"),
        URI.create(listed.group(1)),
        Long.parseLong(listed.group(3)),
        listed.group(4));
  }

  public Command aptGet(Object... arguments) {
    return command("apt-get", "-c", folder.resolve("apt.conf"), "-qq").with(arguments);
  }
}
