package dev.swiftmark.speed;

import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** Installing a signed archive over a link as fast as tar, against the download alone. */
final class SignedInstall {
  private static final String VERSION = "6.2.3";
  private static final int ROUNDS = 3;

  private SignedInstall() {}

  static List<Ratio> measure(Lab lab) throws IOException {
    // gpg's socket needs a short path.
    Path folder = Files.createTempDirectory("swiftmark");
    try (LoopbackMirror mirror = new LoopbackMirror(folder)) {
      Path archive = mirror.publish(VERSION, lab.toolchain().root(), name -> true, 6);
      mirror.limitTo((double) Files.size(archive) / untar(lab, archive));
      List<Double> ours = new ArrayList<>();
      List<Double> theirs = new ArrayList<>();
      List<Double> downloads = new ArrayList<>();
      for (int round = 0; round < ROUNDS; round++) {
        Path home = lab.folder().resolve("signed");
        ours.add(
            lab.seconds(
                lab.swiftmarkIn(new Home(home), "toolchain", "install", VERSION)
                    .withEnvironment(mirror.environment())));
        FileUtils.deleteDirectory(home.toFile());
        Path saved = lab.folder().resolve("toolchain.tar.gz");
        downloads.add(lab.seconds(Command.of("curl", "-sS", "-o", saved, mirror.address(archive))));
        theirs.add(
            downloads.get(round)
                + lab.seconds(mirror.gpg("--verify", archive + ".sig", saved))
                + untar(lab, saved));
        Files.delete(saved);
      }
      double install = Lab.median(ours);
      return List.of(
          Ratio.atMost(
              1.15,
              "installing a signed archive, against its download",
              install,
              Lab.median(downloads),
              "s"),
          Ratio.atMost(
              Double.POSITIVE_INFINITY,
              "the same against curl, gpg and tar in turn",
              install,
              Lab.median(theirs),
              "s"));
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  private static double untar(Lab lab, Path archive) throws IOException {
    Path unpacked = Files.createDirectories(lab.folder().resolve("untarred"));
    double seconds =
        lab.seconds(Command.of("tar", "-xzf", archive, "-C", unpacked).inheriting("PATH"));
    FileUtils.deleteDirectory(unpacked.toFile());
    return seconds;
  }
}
