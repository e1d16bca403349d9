package dev.swiftmark.toolchains.download;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.x509.GeneralName;
import org.jspecify.annotations.Nullable;

/** The conventional proxy variables, which Java does not read by itself. */
public record Proxies(Map<String, String> variables) {
  public static Proxies from(Map<String, String> environment) {
    Map<String, String> variables = new HashMap<>();
    for (String name : List.of("http_proxy", "https_proxy", "no_proxy")) {
      Stream.of(name, name.toUpperCase(Locale.ROOT))
          .map(spelling -> environment.getOrDefault(spelling, "").strip())
          .filter(value -> !value.isEmpty())
          .findFirst()
          .ifPresent(value -> variables.put(name, value));
    }
    return new Proxies(variables);
  }

  /** The choice is made for each request, since a redirect can lead to another host or scheme. */
  OkHttpClient.Builder client() {
    ProxySelector selector =
        new ProxySelector() {
          @Override
          public List<Proxy> select(URI address) {
            return List.of(
                proxyFor(HttpUrl.get(address.toString()))
                    .map(via -> InetSocketAddress.createUnresolved(via.host(), via.port()))
                    .map(via -> new Proxy(Proxy.Type.HTTP, via))
                    .orElse(Proxy.NO_PROXY));
          }

          @Override
          public void connectFailed(URI address, SocketAddress proxy, IOException failure) {
            // There is no other to try.
          }
        };
    return new OkHttpClient.Builder()
        .proxySelector(selector)
        .proxyAuthenticator((route, refusal) -> signedIn(refusal.request()));
  }

  private @Nullable Request signedIn(Request refused) {
    String header = "Proxy-Authorization";
    return proxyFor(refused.url())
        .filter(proxy -> !proxy.username().isEmpty() && refused.header(header) == null)
        .map(proxy -> refused.newBuilder().header(header, credentials(proxy)).build())
        .orElse(null);
  }

  static String credentials(HttpUrl address) {
    return Credentials.basic(address.username(), address.password(), UTF_8);
  }

  Optional<HttpUrl> proxyFor(HttpUrl address) {
    String name = address.scheme() + "_proxy";
    String proxy = variables.get(name);
    if (proxy == null || isExempt(address.host())) return Optional.empty();
    HttpUrl parsed = HttpUrl.parse(proxy.contains("://") ? proxy : "http://" + proxy);
    if (parsed == null) throw new UserError(name + " must look like http://HOST:PORT.");
    return Optional.of(parsed);
  }

  private boolean isExempt(String host) {
    return Pattern.compile("[,\\s]+")
        .splitAsStream(variables.getOrDefault("no_proxy", "").toLowerCase(Locale.ROOT))
        .map(entry -> entry.replaceFirst("^\\*?\\.", ""))
        // Without its port, which in an IPv6 address follows a bracket.
        .map(entry -> entry.replaceFirst("^(?:\\[(.*)]|([^:]*))(:\\d+)?$", "$1$2"))
        .anyMatch(
            entry ->
                entry.equals("*")
                    || host.equals(entry)
                    || (!entry.isEmpty() && host.endsWith("." + entry))
                    || isInRange(host, entry));
  }

  /** As with curl, a name is never looked up to see whether it is in a range. */
  private static boolean isInRange(String host, String range) {
    if (!range.contains("/")) return false;
    byte[] address;
    byte[] baseAndMask;
    try {
      address = octets(host);
      baseAndMask = octets(range);
    } catch (RuntimeException noAddress) {
      // The library has no one exception for it.
      return false;
    }
    int size = address.length;
    return baseAndMask.length == 2 * size
        && IntStream.range(0, size)
            .allMatch(at -> ((address[at] ^ baseAndMask[at]) & baseAndMask[size + at]) == 0);
  }

  private static byte[] octets(String literal) {
    return ASN1OctetString.getInstance(new GeneralName(GeneralName.iPAddress, literal).getName())
        .getOctets();
  }
}
