package dev.swiftmark.targets.board;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.binary.Elf;
import dev.swiftmark.targets.binary.Size;
import dev.swiftmark.targets.build.Build;
import dev.swiftmark.targets.build.Compilation;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.Support;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.embedded.EmbeddedLibrary;
import dev.swiftmark.targets.embedded.EmbeddedSwift;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.debian.Kit;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Embedded Swift on bare metal, with our own start-up code and linker script. */
public record BoardTarget(Board board) implements Target {
  private static final Pattern OVERFLOW =
      Pattern.compile("will not fit in region '(flash|ram)': overflowed by (\\d+) bytes");

  @Override
  public String id() {
    return board.id();
  }

  @Override
  public String description() {
    return "Embedded Swift on " + board.cpu() + ", under QEMU's " + board.machine();
  }

  @Override
  public Recipe recipe(Toolchain toolchain, Runner runner, Prerequisites prerequisites)
      throws IOException {
    Architecture architecture = board.architecture();
    EmbeddedSwift.requireLibrary(toolchain, architecture.triple());
    Kit.Found picolibc = prerequisites.kit(architecture.kit());
    List<Path> libraries = new ArrayList<>();
    for (String library : architecture.archives(board.cpu())) libraries.add(picolibc.get(library));

    Command c =
        Command.of(
            "--target=" + architecture.triple(),
            "-nostdlibinc",
            "-isystem",
            picolibc.get(architecture.headers()));
    Command linker = toolchain.tool("ld.lld", "-z", "norelro");
    for (Map.Entry<String, Long> value : memoryMap().entrySet()) {
      c = c.with("-D" + value.getKey() + "=" + value.getValue() + "u");
      linker = linker.with("--defsym=" + value);
    }
    c = c.with("-DSWIFTMARK_BOARD", "-DMEMORY_SIZE=" + board.ram().size(), "-ffreestanding");
    EmbeddedSwift swift =
        new EmbeddedSwift(
            toolchain,
            EmbeddedLibrary.of(toolchain, architecture.triple()),
            architecture.cpuFlags(board.cpu()),
            c.words(),
            picolibc.fingerprint());
    Command withScript = linker.with("-T", "board.ld");
    return swift.recipe(
        (build, variant) ->
            swift
                .link(
                    build,
                    variant,
                    support(swift.compilation(), build),
                    withScript,
                    libraries,
                    "main",
                    "main.elf")
                .files(Support.files("board.ld"))
                .diagnosing((output, builds) -> tooLarge(output, variant))
                .diagnosing((output, builds) -> lacksASymbol(output)));
  }

  /** A program without C files pays for nothing that only they need. */
  private List<Step> support(Compilation compilation, Build build) {
    List<Step> objects = new ArrayList<>();
    board.architecture().support().forEach(name -> objects.add(compilation.c(name)));
    objects.add(
        compilation.cFiles(build).isEmpty()
            ? compilation.c("board.c")
            : compilation.c("board.c", "-DHAS_C_FILES"));
    objects.add(compilation.c("board-streams.c"));
    return objects;
  }

  private static Optional<NotMeasured> lacksASymbol(String output) {
    if (!output.contains("undefined symbol: ")) return Optional.empty();
    return Optional.of(
        new NotMeasured(
            Status.FAILED,
            "Linking failed. Put the C or assembly file that defines the symbol in the program's"
                + " folder, and name the folder. swiftmark uses its own linker script, so give a"
                + " symbol of yours as -Xswiftc -Xlinker -Xswiftc --defsym=NAME=VALUE.\n"
                + output));
  }

  private SortedMap<String, Long> memoryMap() {
    return new TreeMap<>(
        Map.of(
            "FLASH_ORIGIN", board.flash().origin(),
            "FLASH_SIZE", board.flash().size(),
            "RAM_ORIGIN", board.ram().origin(),
            "RAM_SIZE", board.ram().size(),
            "STACK_SIZE", board.stack()));
  }

  private Optional<NotMeasured> tooLarge(String output, Variant variant) {
    String image = variant.counts() ? "With the counter, the image" : "The image";
    return OVERFLOW
        .matcher(output)
        .results()
        .max(Comparator.comparingLong(overflow -> Long.parseLong(overflow.group(2))))
        .map(
            overflow -> {
              boolean flash = overflow.group(1).equals("flash");
              return "%s is too large for the board's %d bytes of %s, by %s. Try --opt Osize, or a larger board."
                  .formatted(
                      image,
                      (flash ? board.flash() : board.ram()).size(),
                      flash ? "flash" : "RAM",
                      overflow.group(2));
            })
        .map(reason -> new NotMeasured(Status.FAILED, reason));
  }

  @Override
  public List<Runner> runners() {
    return List.of(new Qemu(board));
  }

  @Override
  public String packageTriple() {
    return board.architecture().triple();
  }

  @Override
  public Size size(Path program) throws IOException {
    return Elf.open(program).flashImage();
  }
}
