package dev.swiftmark.targets.macos;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.binary.Origin;
import dev.swiftmark.targets.binary.SourceLines.Line;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.swiftorg.Xcode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks Xcode's atos which of the user's lines the addresses of a Mach-O program belong to. */
public final class Atos {
  private static final int ADDRESSES_AT_ONCE = 5000;
  private static final Pattern LOCATION = Pattern.compile(".*?\\(in .+?\\) \\((.+):(\\d{1,9})\\)");

  private Atos() {}

  /** The program's dSYM bundle lies beside it, and the addresses are those of its link. */
  public static List<Origin> originsOf(
      List<Long> addresses, Path program, Set<String> files, Host host) throws IOException {
    List<Origin> origins = new ArrayList<>();
    for (int start = 0; start < addresses.size(); start += ADDRESSES_AT_ONCE) {
      List<Long> some =
          addresses.subList(start, Math.min(addresses.size(), start + ADDRESSES_AT_ONCE));
      Completed answer =
          host.run(
              Xcode.xcrun("atos", "-i", "-fullPath", "-o", program + ".dSYM")
                  .with(some.stream().map(each -> "0x" + Long.toHexString(each)).toList()));
      List<Origin> found = parse(answer.stdout(), files);
      if (!answer.succeeded() || found.size() != some.size())
        throw new NotMeasured(
            Status.FAILED, "atos did not give the program's lines: " + answer.complaint());
      origins.addAll(found);
    }
    return origins;
  }

  /** An address has a line for each inlined call, from the innermost, and then an empty line. */
  static List<Origin> parse(String output, Set<String> files) {
    List<Origin> origins = new ArrayList<>();
    for (String group : output.strip().split("\n\n+", -1)) {
      List<Optional<Line>> calls = group.lines().map(call -> lineIn(call, files)).toList();
      origins.add(
          new Origin(
              calls.stream()
                  .flatMap(Optional::stream)
                  .filter(each -> each.number() > 0)
                  .findFirst(),
              !calls.isEmpty() && calls.get(calls.size() - 1).isPresent()));
    }
    return origins;
  }

  /** A path begins with the folder of the build. */
  private static Optional<Line> lineIn(String call, Set<String> files) {
    Matcher location = LOCATION.matcher(call);
    if (!location.matches()) return Optional.empty();
    for (String path = location.group(1); ; path = path.substring(path.indexOf('/') + 1)) {
      if (files.contains(path))
        return Optional.of(new Line(path, Integer.parseInt(location.group(2))));
      if (!path.contains("/")) return Optional.empty();
    }
  }
}
