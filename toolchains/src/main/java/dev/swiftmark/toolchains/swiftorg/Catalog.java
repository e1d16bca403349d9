package dev.swiftmark.toolchains.swiftorg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.swiftmark.toolchains.base.Unavailable;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.download.Downloads;
import dev.swiftmark.toolchains.download.NotPublished;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * What swift.org's install API lists. It is read leniently, since its data strays from its schema.
 */
public record Catalog(Site site, Downloads downloads) {
  private static final Pattern FILE_NAME = Pattern.compile("\\w[\\w.+-]*");

  /**
   * A file to download.
   *
   * @param sha256 empty for a toolchain, which has a signature alone
   */
  public record Listing(Version version, String tag, URI address, String sha256) {}

  /** The newest that matches. A snapshot must also have each of those SDKs. */
  public Listing toolchain(Version wanted, HostPlatform platform, Set<SdkKind> sdks)
      throws IOException {
    if (!wanted.snapshot()) return release(wanted, platform);
    List<Listing> all = snapshots(wanted, platform);
    List<Listing> fitting = new ArrayList<>(all);
    fitting.removeIf(each -> !wanted.matches(each.version()));
    if (fitting.isEmpty()) throw noSuch(wanted + " for " + platform, all);
    for (SdkKind kind : wanted.isExact() ? Set.<SdkKind>of() : sdks) {
      List<String> tags = snapshots(wanted, kind).stream().map(Listing::tag).toList();
      // With none in common, that SDK's cells will say so, and the others still run.
      if (fitting.stream().anyMatch(each -> tags.contains(each.tag())))
        fitting.removeIf(each -> !tags.contains(each.tag()));
    }
    return fitting.get(0);
  }

  public Listing sdk(Version version, SdkKind kind) throws IOException {
    List<Listing> all = version.snapshot() ? snapshots(version, kind) : releases(kind);
    return all.stream()
        .filter(each -> each.version().equals(version))
        .findFirst()
        .orElseThrow(() -> noSuch(kind + " for " + version, all));
  }

  /**
   * Newest first: the releases, then the newest snapshot of main and of the two newest branches.
   */
  public List<Listing> available(HostPlatform platform) throws IOException {
    List<JsonNode> releases = releases();
    List<Listing> all = new ArrayList<>(built(releases, platform));
    if (all.isEmpty()) throw notBuiltFor("toolchain", platform, releases, all);
    List<Integer> newest = all.get(0).version().numbers();
    for (List<Integer> branch :
        List.of(
            List.<Integer>of(), List.of(newest.get(0), newest.get(1) + 1), newest.subList(0, 2)))
      snapshots(new Version(true, branch, ""), platform).stream().findFirst().ifPresent(all::add);
    return all;
  }

  /**
   * Oldest first, with both ends. After a release come the later releases, and then, up to a
   * snapshot, those of its branch that are newer than all of them.
   */
  public List<Listing> between(Version from, Version to, HostPlatform platform) throws IOException {
    Listing first = toolchain(from, platform, Set.of());
    Listing last = toolchain(to, platform, Set.of());
    List<Listing> all = new ArrayList<>();
    String since = first.version().date();
    List<JsonNode> releases = new ArrayList<>(first.version().snapshot() ? List.of() : releases());
    Collections.reverse(releases);
    for (JsonNode release : releases) {
      Version version = versionOf(release);
      boolean earlier =
          !last.version().snapshot()
              ? version.compareTo(last.version()) < 0
              : to.numbers().isEmpty()
                  || version.isBefore(to.numbers().get(0), to.numbers().get(1));
      if (version.compareTo(first.version()) < 0 || !earlier) continue;
      all.addAll(built(List.of(release), platform));
      since = text(release, "date");
    }
    if (from.snapshot() || to.snapshot()) {
      List<Listing> snapshots = new ArrayList<>(snapshots(to.snapshot() ? to : from, platform));
      Collections.reverse(snapshots);
      for (Listing each : snapshots) {
        String date = each.version().date();
        if (date.compareTo(since) > 0
            && (!to.snapshot() || date.compareTo(last.version().date()) < 0)) all.add(each);
      }
    }
    if (from.snapshot() == to.snapshot()
        && (from.snapshot()
                ? first.version().date().compareTo(last.version().date())
                : first.version().compareTo(last.version()))
            >= 0)
      throw new UserError(
          first.version()
              + " does not come before "
              + last.version()
              + ". Name the older, good one first.");
    return Stream.of(Stream.of(first), all.stream(), Stream.of(last))
        .flatMap(each -> each)
        .distinct()
        .toList();
  }

  private Listing release(Version wanted, HostPlatform platform) throws IOException {
    List<JsonNode> releases = releases();
    List<Listing> built = built(releases, platform);
    JsonNode release =
        releases.stream()
            .filter(each -> wanted.matches(versionOf(each)))
            .findFirst()
            .orElseThrow(() -> noSuch("release " + wanted, built));
    return built(List.of(release), platform).stream()
        .findFirst()
        .orElseThrow(
            () -> notBuiltFor("Swift " + versionOf(release), platform, List.of(release), built));
  }

  /** Newest first. */
  private List<JsonNode> releases() throws IOException {
    URI address = site.pages().resolve("api/v1/install/releases.json");
    List<JsonNode> releases =
        read(address)
            .valueStream()
            .filter(
                each ->
                    Version.ofName(text(each, "tag")).filter(not(Version::snapshot)).isPresent())
            .sorted(Comparator.comparing(Catalog::versionOf).reversed())
            .toList();
    if (releases.isEmpty()) throw unreadable(address, "lists no release");
    return releases;
  }

  private List<Listing> built(List<JsonNode> releases, HostPlatform platform) {
    return releases.stream()
        .filter(
            release ->
                platform.isMac()
                    ? !release.path("linux_only").asBoolean(false)
                    : platformsOf(release, platform.architecture())
                        .anyMatch(platform.name()::equals))
        .map(release -> text(release, "tag"))
        .map(tag -> listing(tag, platform.folder(), platform.file(tag), ""))
        .toList();
  }

  private static Stream<String> platformsOf(JsonNode release, String architecture) {
    return release
        .path("platforms")
        .valueStream()
        .filter(each -> text(each, "platform").equals("Linux"))
        .filter(
            each ->
                each.path("archs").isEmpty()
                    || each.path("archs").toString().contains(architecture))
        .map(
            each ->
                each.hasNonNull("dir")
                    ? text(each, "dir")
                    : text(each, "name").toLowerCase(Locale.ROOT).replace(" ", ""));
  }

  private List<Listing> releases(SdkKind kind) throws IOException {
    List<Listing> all = new ArrayList<>();
    for (JsonNode release : releases()) {
      String tag = text(release, "tag");
      for (JsonNode sdk : release.path("platforms")) {
        if (!text(sdk, "platform").replaceFirst("^wasm$", "wasm-sdk").equals(kind.id())) continue;
        String file = kind.file(tag, sdk.path("version").asString("0.0.1"));
        all.add(listing(tag, kind.id(), file, text(sdk, "checksum")));
      }
    }
    return all;
  }

  private List<Listing> snapshots(Version branch, HostPlatform platform) throws IOException {
    JsonNode list = snapshotList(branch, platform.listName());
    return listings(
        list.path(platform.isMac() ? "universal" : platform.architecture()), platform.folder());
  }

  private List<Listing> snapshots(Version branch, SdkKind kind) throws IOException {
    return listings(snapshotList(branch, kind.id()), kind.id());
  }

  /** From 6.4 on, a branch's name ends in .x. */
  private JsonNode snapshotList(Version version, String name) throws IOException {
    for (String branch : List.of(version.branch(), version.branch() + ".x")) {
      try {
        return read(site.pages().resolve("api/v1/install/dev/" + branch + "/" + name + ".json"));
      } catch (NotPublished absent) {
        if (version.numbers().isEmpty()) break;
      }
    }
    return JsonMapper.shared().missingNode();
  }

  private List<Listing> listings(JsonNode snapshots, String folder) {
    return snapshots
        .valueStream()
        .filter(each -> Version.ofName(text(each, "dir")).isPresent())
        .map(
            each ->
                listing(text(each, "dir"), folder, text(each, "download"), text(each, "checksum")))
        .sorted(Comparator.comparing(Listing::version).thenComparing(Listing::tag).reversed())
        .toList();
  }

  private Listing listing(String tag, String folder, String file, String sha256) {
    if (!FILE_NAME.matcher(file).matches())
      throw unreadable(site.pages(), "lists '" + file + "' as a file of " + tag);
    Version version = Version.ofName(tag).orElseThrow();
    String category =
        !version.snapshot()
            ? tag.toLowerCase(Locale.ROOT)
            : version.numbers().isEmpty() ? "development" : tag.replaceFirst("-DEV.*", "-branch");
    return new Listing(
        version, tag, site.files().resolve(String.join("/", category, folder, tag, file)), sha256);
  }

  private JsonNode read(URI address) throws IOException {
    byte[] bytes = downloads.document(address);
    try {
      return JsonMapper.shared().readTree(bytes);
    } catch (JacksonException notJson) {
      boolean page = new String(bytes, UTF_8).strip().startsWith("<");
      throw unreadable(address, page ? "is an HTML page, not JSON" : "is cut short or not JSON");
    }
  }

  private static Version versionOf(JsonNode release) {
    return Version.ofName(text(release, "tag")).orElseThrow();
  }

  private static String text(JsonNode node, String field) {
    return node.path(field).isString() ? node.path(field).asString() : "";
  }

  static UserError unreadable(URI address, String why) {
    return new UserError(
        "%s %s. A proxy or a sign-in page may be in the way; %s names a mirror."
            .formatted(Site.shown(address), why, Site.VARIABLE));
  }

  private static UserError noSuch(String what, List<Listing> others) {
    String remedy =
        others.isEmpty()
            ? "See `swiftmark toolchain list --available`."
            : "The newest that it has is "
                + others.get(0).version()
                + ": name that with --toolchain.";
    return new Unavailable("swift.org has no " + what + ". " + remedy);
  }

  private static UserError notBuiltFor(
      String what, HostPlatform platform, List<JsonNode> releases, List<Listing> built) {
    return new UserError(
        "swift.org has no %s for this system, %s.%s It has one for: %s. Set %s to one that is close enough, or use --toolchain image:swift:latest."
            .formatted(
                what,
                platform,
                built.isEmpty() ? "" : " The newest for it is " + built.get(0).version() + ".",
                platformsOf(releases.get(0), platform.architecture()).collect(joining(", ")),
                HostPlatform.VARIABLE));
  }
}
