package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.git.GitTree;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.swiftorg.HostPlatform;
import dev.swiftmark.toolchains.swiftorg.Version;
import java.io.IOException;
import java.util.List;

/** The commits or toolchains from a good one to a bad one, both included. */
public record Suspects(List<Suspect> all) {
  /** Its side is as compare takes it. */
  public record Suspect(String side, String description) {}

  /** Each end is git=REF or toolchain=SELECTOR. Without that, a commit wins over a version. */
  static Suspects between(String good, String bad, Workspace workspace) throws IOException {
    GitTree git = workspace.git();
    String from = good.replaceFirst("(?i)^(git|toolchain)=", "");
    String to = bad.replaceFirst("(?i)^(git|toolchain)=", "");
    boolean versions = Version.parse(from).isPresent() && Version.parse(to).isPresent();
    boolean toolchains =
        (good + "\n" + bad).matches("(?is)(.*\n)?toolchain=.*")
            || (versions && !(good + bad).contains("=") && !(git.knows(from) && git.knows(to)));
    if (!toolchains) {
      return new Suspects(
          git.path(from, to).stream()
              .map(line -> new Suspect("git=" + line.substring(0, line.indexOf(' ')), line))
              .toList());
    }
    if (!versions)
      throw new UserError(
          "Only swift.org's toolchains have an order. Name two such as 6.1.2 and main-snapshot, or"
              + " use `compare`.");
    return new Suspects(
        workspace
            .toolchains()
            .swiftOrg()
            .catalog()
            .between(
                Version.parse(from).orElseThrow(),
                Version.parse(to).orElseThrow(),
                HostPlatform.here())
            .stream()
            .map(
                each ->
                    new Suspect(
                        "toolchain=" + each.version(), each.version() + " (" + each.tag() + ")"))
            .toList());
  }

  Suspect get(int index) {
    return all.get(index);
  }
}
