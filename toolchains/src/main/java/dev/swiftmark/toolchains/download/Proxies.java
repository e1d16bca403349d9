package dev.swiftmark.toolchains.download;

import dev.swiftmark.toolchains.base.UserError;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** The conventional proxy variables, which Java does not read by itself. */
public record Proxies(Map<String, String> variables) {
  public static Proxies from(Map<String, String> environment) {
    Map<String, String> variables = new HashMap<>();
    for (String name : List.of("http_proxy", "https_proxy", "no_proxy")) {
      String value = environment.getOrDefault(name, environment.get(name.toUpperCase(Locale.ROOT)));
      if (value != null && !value.isBlank()) variables.put(name, value.strip());
    }
    return new Proxies(variables);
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
        .map(entry -> entry.replaceFirst("^\\*?\\.", "").replaceFirst("(?<!:):\\d+$", ""))
        .anyMatch(entry -> entry.equals("*") || host.equals(entry) || host.endsWith("." + entry));
  }
}
