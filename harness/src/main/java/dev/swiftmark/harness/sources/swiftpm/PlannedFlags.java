package dev.swiftmark.harness.sources.swiftpm;

import java.lang.module.ModuleDescriptor.Version;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Of a planned command, the flags that are the package's own choice and not the build's. */
final class PlannedFlags {
  /** Each with the word that follows it. */
  private static final Pattern WITH_A_VALUE =
      Pattern.compile(
          "-(module-name|emit-module-path|output-file-map|num-threads|module-cache-path|sdk|o|c|MT|MF"
              + "|emit-objc-header-path|emit-module-interface-path|index-store-path|target)");

  /**
   * Debug information is left to the recipe, which makes only as much as a stripped program shows.
   */
  private static final Pattern ALONE =
      Pattern.compile(
          "-(emit-(dependencies|module|objc-header|executable|library)|whole-module-optimization|g|MD|j\\d+"
              + "|serialize-diagnostics|parseable-output|(no-)?color-diagnostics)|@.*");

  /** The entry point stays main, under which name the support files take its place. */
  private static final Pattern PASSED_ON =
      Pattern.compile(
          "-Xcc -g|-Xlinker (-rpath=\\$ORIGIN|-soname.*|--defsym|main=\\w+|-alias|_\\w*_?main)"
              + "|-Xfrontend (-entry-point-function-name|\\w+_main)");

  private PlannedFlags() {}

  /**
   * @param products the folder that SwiftPM would have built into
   */
  static List<String> of(List<String> args, String products) {
    List<String> words = new ArrayList<>(args.stream().skip(1).toList());
    // SwiftPM's own. One that a manifest adds comes later, and stays.
    words.remove("-O");
    List<String> kept = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      String value = i + 1 < words.size() ? words.get(i + 1) : "";
      boolean pair =
          word.startsWith("-X") || word.matches("-[IL]") || WITH_A_VALUE.matcher(word).matches();
      if (pair) i++;
      if (pair ? isOwn(word, value, products) : !ALONE.matcher(word).matches())
        kept.addAll(pair ? List.of(word, value) : List.of(word));
    }
    return kept;
  }

  private static boolean isOwn(String option, String value, String products) {
    // On a Mac the triple holds the oldest system that the package supports.
    if (option.equals("-target")) return value.contains("-apple-");
    if (option.matches("-[IL]"))
      return !List.of(products, products + "/Modules", products + "/Modules-tool").contains(value);
    return option.startsWith("-X") && !PASSED_ON.matcher(option + " " + value).matches();
  }

  /**
   * On a Mac, SwiftPM names the macOS SDK as the root of any other system too. It would win over
   * the target's own root, which comes earlier in the command.
   */
  static List<String> withoutSysroot(List<String> flags) {
    List<String> kept = new ArrayList<>();
    boolean rootFollows = false;
    for (int i = 0; i < flags.size(); i++) {
      int first = i;
      if (flags.get(i).startsWith("-X") && i + 1 < flags.size()) i++;
      String word = flags.get(i);
      if (!rootFollows && !word.matches("--sysroot(=.*)?"))
        kept.addAll(flags.subList(first, i + 1));
      rootFollows = word.equals("--sysroot");
    }
    return kept;
  }

  /**
   * The helper package asks for a macOS that any library allows. In its place comes the oldest one
   * that these modules allow, or else the target's own.
   *
   * @param modules the flags of each
   */
  static List<String> linkingFor(List<List<String>> modules, List<String> link) {
    List<String> flags = new ArrayList<>(link);
    int at = flags.indexOf("-target");
    if (at < 0 || !flags.get(at + 1).endsWith("macosx" + ProbePackage.ANY_MACOS)) return link;
    flags.subList(at, at + 2).clear();
    modules.stream()
        .filter(words -> words.contains("-target"))
        .map(words -> words.get(words.indexOf("-target") + 1))
        .max(Comparator.comparing(PlannedFlags::systemVersion))
        .ifPresent(triple -> flags.addAll(at, List.of("-target", triple)));
    return flags;
  }

  private static Version systemVersion(String triple) {
    return Version.parse("0" + triple.replaceFirst(".*[^\\d.]", ""));
  }

  /** What any importer of the module needs too: the maps of C modules, and macros. */
  static List<String> forImporters(List<String> flags) {
    List<String> needed = new ArrayList<>();
    for (int i = 0; i + 1 < flags.size(); i++) {
      if (flags.get(i).equals("-Xcc")) needed.addAll(flags.subList(i, ++i + 1));
      else if (flags.get(i).equals("-load-plugin-executable")) {
        // SwiftPM puts -Xfrontend before the flag and its value. A manifest's own flags need not.
        boolean passedOn = i > 0 && flags.get(i - 1).equals("-Xfrontend") && i + 2 < flags.size();
        needed.addAll(passedOn ? flags.subList(i - 1, i + 3) : flags.subList(i, i + 2));
      }
    }
    return needed;
  }
}
