package dev.swiftmark.harness.git;

import dev.swiftmark.toolchains.base.Secrets;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a repository is on the web. It is stored and published, so it is put together from the host
 * and the path alone, and holds no user, password or query.
 */
public final class Remote {
  private static final String HOST = "(?<host>[a-z0-9-]+(?:\\.[a-z0-9-]+)*)";
  private static final String PATH = "/*(?<path>[\\w~%+.-]+(?:/[\\w~%+.-]+)*?)(?:\\.git)?/*";
  private static final Pattern WEB =
      Pattern.compile(
          "(?i)(?<scheme>https?)://(?:[^/]*@)?"
              + HOST
              + "(?<port>:\\d+)?/"
              + PATH
              + "(?:[?#][^@]*)?");
  private static final Pattern SSH =
      Pattern.compile(
          "(?i)(?:ssh|git|git\\+ssh|ssh\\+git)://(?:[^/]*@)?" + HOST + "(?::\\d+)?/" + PATH);
  private static final Pattern SCP = Pattern.compile("(?i)(?:[^/]*@)?" + HOST + ":(?!//)" + PATH);

  /** No real address comes near this, and a longer one could exhaust the matcher's stack. */
  private static final int LONGEST = 2000;

  private final String host;
  private final String address;

  private Remote(String scheme, String host, String port, String path) {
    this.host = host.toLowerCase(Locale.ROOT);
    address =
        "%s://%s%s/%s"
            .formatted(
                scheme.toLowerCase(Locale.ROOT), this.host, port, path.replaceFirst("\\.git$", ""));
  }

  /** Takes git's https, ssh and scp forms. A folder or an alias of ssh has no place on the web. */
  public static Optional<Remote> parse(String url) {
    if (url.length() > LONGEST) return Optional.empty();
    return ofTheWeb(url)
        .or(() -> overSsh(SSH.matcher(url)))
        .or(() -> overSsh(SCP.matcher(url)))
        .filter(remote -> Secrets.hide(remote.address).equals(remote.address));
  }

  private static Optional<Remote> ofTheWeb(String url) {
    Matcher web = WEB.matcher(url);
    if (!web.matches()) return Optional.empty();
    String port = Optional.ofNullable(web.group("port")).orElse("");
    return Optional.of(new Remote(web.group("scheme"), web.group("host"), port, web.group("path")));
  }

  private static Optional<Remote> overSsh(Matcher ssh) {
    if (!ssh.matches() || !ssh.group("host").contains(".")) return Optional.empty();
    // GitHub and GitLab take ssh on port 443 under these names, which serve no pages.
    String host = ssh.group("host").replaceFirst("(?i)^(alt)?ssh\\.(?=git(hub|lab)\\.com$)", "");
    return Optional.of(new Remote("https", host, "", ssh.group("path")));
  }

  public String address() {
    return address;
  }

  /** The page that lists the commits between two, with {from} and {to} in their places. */
  public String rangePattern() {
    if (host.equals("bitbucket.org")) return address + "/branches/compare/{to}%0D{from}";
    return address + (host.contains("gitlab") ? "/-" : "") + "/compare/{from}...{to}";
  }
}
