package dev.swiftmark.toolchains.base;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes credentials out of text that is shown or stored. swiftmark prints no inherited variable
 * itself, but git, apt, a manifest or a compiler can repeat one in a message.
 */
public final class Secrets {
  private static final String MASK = "***";

  /** A shorter value would be found by chance in innocent text. */
  private static final int SHORTEST = 8;

  private static final int SHORTEST_GIVEN = 4;

  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i).*(TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|APIKEY).*"
              + "|(.*_)?(KEY|AUTH|PASS|PAT)");
  private static final Pattern VARIABLE = Pattern.compile("(?s)((?:--env=|env=)?+(\\w+))=.*");

  private static final Pattern SIGN_IN_OF_AN_ADDRESS = Pattern.compile("(?<=://)[^/\\s]+(?=@)");

  /** A proxy's address needs no scheme, and people leave the signs in a password unescaped. */
  private static final Pattern ADDRESS_WITH_A_PASSWORD =
      Pattern.compile("(?:[\\w+]+://)?+([^:/@\\s]*:(\\S+))@[^@\\s]+");

  private static final Secrets INHERITED = new Secrets(System.getenv());

  private final List<String> values = new ArrayList<>();
  private final List<String> signIns = new ArrayList<>();

  Secrets(Map<String, String> environment) {
    environment.forEach(
        (name, value) -> {
          // A path names the file that holds the secret, and a message may have to name it too.
          boolean isPath = value.startsWith("/") && new File(value).exists();
          if (SECRET_NAME.matcher(name).matches() && !isPath) values.add(value.strip());
          Matcher address = ADDRESS_WITH_A_PASSWORD.matcher(value.strip());
          if (!address.matches()) return;
          signIns.add(address.group(1) + "@");
          if (value.contains("://") || name.matches("(?i).*proxy")) values.add(address.group(2));
        });
    values.removeIf(value -> value.length() < SHORTEST);
    // One secret can hold another, so the longer goes first.
    values.sort(Comparator.comparingInt(String::length).reversed());
  }

  /** Masks this process's secret variables, and the user and password of every address. */
  public static String hide(String text) {
    return INHERITED.mask(text);
  }

  /**
   * Masks values that the user gave, whatever their names. Each line of a value counts by itself,
   * since a program may print only one.
   */
  public static String hide(String text, Collection<String> given) {
    List<String> longestFirst =
        given.stream()
            .flatMap(String::lines)
            .map(String::strip)
            .filter(value -> value.length() >= SHORTEST_GIVEN)
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
    for (String value : longestFirst) text = text.replace(value, MASK);
    return text;
  }

  /** Writes ~ for a home folder, whose path names its user: /home/you/a.log becomes ~/a.log. */
  public static String withoutHome(String text, Path home) {
    if (!home.isAbsolute() || home.getParent() == null) return text;
    String startOfAPath = "(?:(?<![\\w./~-])|(?<=-[IFL])|(?<=file://))";
    return text.replaceAll(startOfAPath + Pattern.quote(home + "/"), "~/");
  }

  /** Cuts a word such as API_TOKEN=value, or --env=API_TOKEN=value, down to the name. */
  public static String withoutSecretValue(String word) {
    Matcher variable = VARIABLE.matcher(word);
    return variable.matches() && SECRET_NAME.matcher(variable.group(2)).matches()
        ? variable.group(1)
        : word;
  }

  String mask(String text) {
    for (String signIn : signIns) text = text.replace(signIn, MASK + "@");
    for (String value : values) text = text.replace(value, MASK);
    return SIGN_IN_OF_AN_ADDRESS.matcher(text).replaceAll(MASK);
  }
}
