package dev.swiftmark.toolchains.debian;

import dev.swiftmark.toolchains.CompilerFacts;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.Store;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.Trial;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Swift as one suite of Debian packages it. */
public final class DebianSwift implements Store.Installer {
  static final String PREFIX = "usr/libexec/swift";

  // g++ stands for the libstdc++-N-dev that it depends on.
  private static final List<String> PACKAGES =
      List.of("swiftlang", "swiftlang-dev", "libswiftlang", "libc6-dev", "g++");

  private final Selector.Debian selector;
  private final DebianArchive archive;
  private final Host.ForBuilds host;

  public DebianSwift(Selector.Debian selector, DebianArchive archive, Host.ForBuilds host) {
    this.selector = selector;
    this.archive = archive;
    this.host = host;
  }

  @Override
  public Map<String, String> fetch(Path root) throws IOException {
    // GCC, binutils and the debugger's Python: clang and lld do their work.
    Pattern unusedPackages =
        Pattern.compile(
            "(gcc|g\\+\\+|cpp|binutils)(-.*)?|lib(python|binutils|gprofng|isl|mpfr|mpc|cc1|ctf|(a|hwa|l|t|ub)san).*");
    // Trixie's Embedded library is incomplete: without its Unicode tables, strings do not link.
    String unusedEmbedded =
        selector.equals(Selector.TRIXIE)
            ? ""
            : "(.*/)?(arm\\w+-apple-ios|arm(v|64e)\\w*-apple|armv4t|avr|i686|wasm64|x86_64)";
    // Editor and debugger support, and Embedded libraries for systems that no target uses.
    Pattern unusedFiles =
        Pattern.compile(
            "usr/share/(doc|man|locale|info)/.*|"
                + PREFIX
                + "/(bin/(clangd|docc|lldb.*|repl_swift|sourcekit-lsp|swift-format)"
                + "|lib/lib(LTO|clang|lldb|sourcekitdInProc|IndexStore|swiftGenericMetadataBuilder)\\..*"
                + "|lib/swift/(FrameworkABIBaseline|host/compiler/lib_InternalSwiftScan).*"
                + "|lib/swift/embedded/"
                + unusedEmbedded
                + ".*)");
    return archive.unpack(
        new DebianArchive.Order(
            selector.suite(),
            PACKAGES,
            true,
            unusedPackages.asMatchPredicate().negate(),
            unusedFiles.asMatchPredicate().negate()),
        root);
  }

  @Override
  public Map<String, String> settle(Path root) throws IOException {
    new Relocation(root).apply();
    CompilerFacts facts = CompilerFacts.ask(host, tool(root, "swiftc"), environment(root));
    try {
      Trial.buildAndRun(host, tool(root, "swiftc"), environment(root), root);
    } catch (UserError broken) {
      throw new UserError(
          selector.name() + " " + broken.getMessage() + "\nChoose another --toolchain.");
    }
    return Map.of(
        "version",
        facts.version(),
        "triple",
        facts.triple(),
        "assertions",
        String.valueOf(facts.assertions()));
  }

  public Toolchain toolchain(Store.Entry entry) {
    SortedMap<String, String> packages = new TreeMap<>();
    entry
        .facts()
        .forEach(
            (name, value) -> {
              if (name.startsWith(DebianArchive.PACKAGE))
                packages.put(name.substring(DebianArchive.PACKAGE.length()), value);
            });
    Path root = entry.folder();
    return new Toolchain(
        host,
        root,
        tool(root, "swiftc"),
        tool(root, "clang"),
        root.resolve(PREFIX).resolve("lib/swift"),
        environment(root),
        null,
        new Toolchain.Identity(
            selector.name(),
            entry.fact("version"),
            entry.fact("triple"),
            Boolean.parseBoolean(entry.fact("assertions")),
            "Debian " + selector.suite(),
            new Digest().add(packages).finish(),
            packages));
  }

  /**
   * The folder that a toolchain of Debian's was unpacked into, by whatever selector it is named.
   */
  public static Optional<Path> relocatedRootOf(Toolchain toolchain) {
    String resources = toolchain.resources().toString();
    String inside = "/" + PREFIX + "/lib/swift";
    // One that apt installed has an empty root.
    return resources.endsWith(inside) && !resources.equals(inside)
        ? Optional.of(Path.of(resources.substring(0, resources.length() - inside.length())))
        : Optional.empty();
  }

  private static Path tool(Path root, String name) {
    return root.resolve(PREFIX).resolve("bin").resolve(name);
  }

  private static Map<String, String> environment(Path root) {
    return Map.of("SDKROOT", root.toString());
  }
}
