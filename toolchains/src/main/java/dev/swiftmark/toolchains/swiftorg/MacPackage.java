package dev.swiftmark.toolchains.swiftorg;

import dev.swiftmark.toolchains.archive.Unpacker;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.host.SearchPath;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** A toolchain's .pkg, which is unpacked and not installed, so that it needs no root. */
record MacPackage(Host host, Path file) {
  private static final String SIGNER = "Developer ID Installer: Swift Open Source (V9AUD2URP3)";
  private static final Pattern TRUSTED =
      Pattern.compile(
          "(?m)^ *Status: signed by a (developer certificate issued by Apple|certificate trusted"
              + " by)");

  void verify() throws IOException {
    Completed check = host.run(pkgutil("--check-signature", file));
    // Its exit status is not documented, and a certificate that Apple did not issue can bear any
    // name.
    boolean trusted = TRUSTED.matcher(check.stdout()).find();
    // The first of the chain: a package's own name is printed too, and any developer can sign.
    if (check.succeeded()
        && trusted
        && check.stdout().lines().anyMatch(line -> line.strip().equals("1. " + SIGNER))) return;
    throw new UserError(
        "%s is not signed by '%s', or it is cut short. Nothing was installed. Try again, or use another mirror. pkgutil says:\n%s"
            .formatted(file.getFileName(), SIGNER, check.complaint()));
  }

  void unpack(Path folder) throws IOException {
    Path expanded = folder.resolve(".expanded");
    Completed outcome = host.run(pkgutil("--expand", file, expanded));
    if (!outcome.succeeded()) throw new IOException(outcome.complaint());
    Path payload =
        Stream.concat(Stream.of(expanded), Folders.list(expanded).stream())
            .map(part -> part.resolve("Payload"))
            .filter(Files::exists)
            .findFirst()
            .orElseThrow(() -> new IOException("the package has no Payload"));
    Unpacker unpacker = new Unpacker(folder, name -> true);
    try (InputStream bytes = Files.newInputStream(payload)) {
      unpacker.unpackCompressedCpio(bytes);
    }
    unpacker.link();
    FileUtils.deleteDirectory(expanded.toFile());
  }

  private static Command pkgutil(Object... words) {
    // The PATH of a cron job lacks its folder.
    Path pkgutil = SearchPath.find("pkgutil").orElse(Path.of("/usr/sbin/pkgutil"));
    return Command.of(pkgutil).with(words).inheriting("PATH").within(Duration.ofMinutes(10));
  }
}
