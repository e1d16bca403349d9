package dev.swiftmark.harness.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.base.Lock;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/**
 * The site's folder. A build goes into a new folder inside it, and one rename of index.html then
 * publishes it. So a visitor never sees half a site, nor a cached file of another build.
 */
final class Site implements AutoCloseable {
  private static final String MARKER = ".swiftmark-site";
  private static final String PAGE = "index.html";
  private static final Pattern BUILD = Pattern.compile("swiftmark-\\p{XDigit}{8}");
  private static final Pattern ASSET = Pattern.compile("\"BUILD/([^\"]+)\"");
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

  // ASCII means the same whichever encoding a server declares.
  private static final ObjectWriter JSON =
      JsonMapper.shared().writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);

  private final Path out;
  private final Path build;
  private final Lock lock;
  private boolean published;

  private Site(Path out, Lock lock) {
    this.out = out;
    this.lock = lock;
    build =
        out.resolve(
            "swiftmark-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt()));
  }

  static boolean isIn(Path folder) {
    return Files.exists(folder.resolve(MARKER));
  }

  static Site draftIn(Path out, Console console) {
    try {
      boolean free =
          !Files.exists(out) || (Files.isDirectory(out) && PathUtils.isEmptyDirectory(out));
      if (!free && !isIn(out)) {
        throw new UserError(
            out
                + " is not a swiftmark site, so it is left alone. Name a new or empty folder with"
                + " --out.");
      }
      if (!Files.isDirectory(out)) Files.createDirectories(out);
      return new Site(
          out,
          Lock.exclusive(
              out.resolve(MARKER), () -> console.say("Waiting for another build of " + out + ".")));
    } catch (IOException failure) {
      throw new UserError(
          "Cannot write the site to %s (%s). Name another folder with --out."
              .formatted(out, UserError.describe(failure)));
    }
  }

  /** As a script, which unlike JSON can be loaded from file://. */
  void data(String name, Object value) throws IOException {
    try (OutputStream script = Files.newOutputStream(newFile("data/" + name + ".js"))) {
      script.write(("receive(\"" + name + "\",").getBytes(UTF_8));
      script.write(JSON.writeValueAsBytes(value));
      script.write(");\n".getBytes(UTF_8));
    }
  }

  /** A folder for work, which is not published. */
  Path scratch() {
    return build.resolve("scratch");
  }

  Path publish() throws IOException {
    FileUtils.deleteDirectory(scratch().toFile());
    String page = new String(resource(PAGE), UTF_8);
    for (MatchResult asset : ASSET.matcher(page).results().toList()) copy(asset.group(1));
    copy("uplot/LICENSE");
    Path draft =
        Files.writeString(newFile(PAGE), page.replace("BUILD/", build.getFileName() + "/"));
    Files.move(draft, out.resolve(PAGE), StandardCopyOption.ATOMIC_MOVE);
    published = true;
    for (Path other : Folders.list(out)) {
      if (BUILD.matcher(other.getFileName().toString()).matches() && !other.equals(build))
        FileUtils.deleteQuietly(other.toFile());
    }
    return out.resolve(PAGE).toAbsolutePath().normalize();
  }

  @Override
  public void close() throws IOException {
    if (!published) FileUtils.deleteQuietly(build.toFile());
    lock.close();
  }

  private void copy(String asset) throws IOException {
    Files.write(newFile(asset), resource(asset.replaceFirst("^uplot/", UPLOT)));
  }

  private Path newFile(String name) throws IOException {
    Path file = build.resolve(name);
    Files.createDirectories(requireNonNull(file.getParent()));
    return file;
  }

  private static byte[] resource(String name) throws IOException {
    try (InputStream bytes = requireNonNull(Site.class.getResourceAsStream(name), name)) {
      return bytes.readAllBytes();
    }
  }
}
