package dev.swiftmark.speed;

import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.debian.Apt;
import dev.swiftmark.toolchains.host.Command;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;

/** Installing a toolchain, against apt-get and dpkg-deb on every core. */
final class Install {
  private Install() {}

  static List<Ratio> measure(Lab lab) throws IOException {

    Path unpacked = Files.createDirectories(lab.folder().resolve("unpacked"));
    Path aptFolder = lab.folder().resolve("apt");
    long start = System.nanoTime();
    Apt apt = new Apt(lab.host(), aptFolder);
    apt.update(lab.selector().replace("debian:", ""));
    lab.output(
        apt.aptGet(
            "-y",
            "-d",
            "install",
            "--no-install-recommends",
            "swiftlang",
            "swiftlang-dev",
            "libswiftlang",
            "libc6-dev"));
    List<Callable<String>> unpacking = new ArrayList<>();
    FileUtils.listFiles(aptFolder.toFile(), new String[] {"deb"}, true).stream()
        .sorted(Comparator.comparingLong(File::length).reversed())
        .forEach(
            deb ->
                unpacking.add(
                    () ->
                        lab.output(
                            Command.of("dpkg-deb", "-x", deb, unpacked).inheriting("PATH"))));
    Threads.all(Threads.cores(), unpacking);
    double theirTime = (double) (System.nanoTime() - start) / 1e9;
    double theirDisk = gigabytes(lab, unpacked);
    FileUtils.deleteDirectory(unpacked.toFile());
    FileUtils.deleteDirectory(aptFolder.toFile());

    Home home = new Home(lab.folder().resolve("empty-home"));
    double ourTime = lab.seconds(lab.swiftmarkIn(home, "toolchain", "install", lab.selector()));
    double ourDisk = gigabytes(lab, home.store());
    FileUtils.deleteDirectory(home.root().toFile());
    return List.of(
        Ratio.atMost(1, "installing, against apt-get and dpkg-deb", ourTime, theirTime, "s"),
        Ratio.atMost(0.5, "its disk space", ourDisk, theirDisk, "GB"));
  }

  private static double gigabytes(Lab lab, Path folder) throws IOException {
    return Double.parseDouble(
            lab.output(Command.of("du", "-sk", folder)).replaceFirst("(?s)\\s.*", ""))
        * 1024
        / 1e9;
  }
}
