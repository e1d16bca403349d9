package dev.swiftmark.harness.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.report.Paint;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Folding;
import dev.swiftmark.toolchains.base.OwnCode;
import dev.swiftmark.toolchains.base.UserError;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. Only swiftmark's own bugs get a stack trace. */
@CommandLine.Command(
    name = "swiftmark",
    description = "Measures what Swift code costs: time, instructions, size, retains and memory.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Main.Version.class)
public final class Main {
  private static final StandardOutput STANDARD_OUTPUT = new StandardOutput();
  static final PrintStream OUT = new PrintStream(STANDARD_OUTPUT, true, UTF_8);
  private static final PrintStream STANDARD_ERROR =
      new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);

  /** Messages are folded to fit, and users' control characters in them become text. */
  static final PrintStream ERR =
      new PrintStream(STANDARD_ERROR, true, UTF_8) {
        @Override
        public void print(@Nullable String text) {
          super.print(Folding.message(String.valueOf(text)));
        }
      };

  /** The launcher allows colour if standard output is a terminal, and its user wants it. */
  static final Paint PAINT = new Paint(Boolean.getBoolean("swiftmark.colour"));

  private static final Set<String> RUN_PROGRAMS =
      Set.of("run", "compare", "explain", "bisect", "nightly", "baseline");

  private Main() {}

  static Console console(boolean verbose) {
    // The launcher can tell whether standard error is a terminal, which Java cannot.
    return new Console(
        STANDARD_ERROR, Boolean.getBoolean("swiftmark.terminal"), verbose, Folding::message);
  }

  public static void main(String[] arguments) {
    Locale.setDefault(Locale.ROOT);
    int status;
    try {
      status = execute(List.of(arguments));
    } catch (OutOfMemoryError exhausted) {
      status =
          fail(
              "Out of memory. Narrow the command, or allow more than half the machine's with"
                  + " _JAVA_OPTIONS=-Xmx8g.");
    }
    // 0 would tell a script that what it saved is whole.
    System.exit(
        status == ExitStatus.FINE && OUT.checkError() && !STANDARD_OUTPUT.readerLeft
            ? fail("Cannot write to standard output.")
            : status);
  }

  static int execute(List<String> arguments) {
    int split = endOfOptions(arguments);
    List<String> own = arguments.subList(0, split);
    List<String> forProgram =
        arguments.subList(Math.min(split + 1, arguments.size()), arguments.size());
    if (!forProgram.isEmpty() && !own.isEmpty() && !RUN_PROGRAMS.contains(own.get(0)))
      return fail(
          "`swiftmark "
              + own.get(0)
              + "` takes no arguments for a program. Leave out what follows --.");
    return parser(own, forProgram).execute(own.toArray(String[]::new));
  }

  /** It knows every command, unless the arguments begin with one. */
  public static CommandLine parser(List<String> arguments, List<String> forProgram) {
    Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
    commands.put("run", () -> new RunCommand(forProgram));
    commands.put("compare", () -> new CompareCommand(forProgram));
    commands.put("baseline", () -> new BaselineCommand(forProgram));
    commands.put("explain", () -> new ExplainCommand(forProgram));
    commands.put("inspect", InspectCommand::new);
    commands.put("features", FeaturesCommand::new);
    commands.put("report", ReportCommand::new);
    commands.put("bisect", () -> new BisectCommand(forProgram));
    commands.put("nightly", () -> new NightlyCommand(forProgram));
    commands.put("comment", CommentCommand::new);
    commands.put("merge", MergeCommand::new);
    commands.put("dashboard", DashboardCommand::new);
    commands.put("toolchain", ToolchainCommand::new);
    commands.put("cache", CacheCommand::new);
    commands.put("list", ListCommand::new);
    commands.put("doctor", DoctorCommand::new);
    commands.put("help", CommandLine.HelpCommand::new);
    // Reading a command's annotations takes time, so the others are left out.
    String first = arguments.isEmpty() ? "help" : arguments.get(0);
    if (first.equals("--version") || (!first.equals("help") && commands.containsKey(first)))
      commands.keySet().retainAll(List.of(first));
    CommandLine parser = new CommandLine(new Main());
    commands.forEach((name, command) -> parser.addSubcommand(name, command.get()));
    return parser
        .setColorScheme(Help.defaultColorScheme(PAINT.colours() ? Help.Ansi.ON : Help.Ansi.OFF))
        .setExpandAtFiles(false)
        .setPosixClusteredShortOptionsAllowed(false)
        .setAllowOptionsAsOptionParameters(true)
        .setOverwrittenOptionsAllowed(true)
        .setParameterExceptionHandler((failure, given) -> fail(usageError(failure)))
        .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure));
  }

  private static int endOfOptions(List<String> arguments) {
    int index = arguments.indexOf("--");
    return index < 0 ? arguments.size() : index;
  }

  private static String usageError(ParameterException failure) {
    CommandLine command = failure.getCommandLine();
    String help = "See `" + command.getCommandSpec().qualifiedName() + " --help`.";
    if (failure instanceof UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      String given = unmatched.getUnmatched().get(0).replaceFirst("=.*", "");
      if (command.getParent() == null && given.endsWith(".swift"))
        return "Name a command first, as in: swiftmark run " + given;
      boolean option = given.startsWith("-");
      Set<String> valid =
          option
              ? command.getCommandSpec().optionsMap().keySet()
              : command.getSubcommands().keySet();
      if (!valid.isEmpty())
        return UserError.unknown(option ? "option" : "command", given, valid).getMessage();
    }
    if (!command.getSubcommands().isEmpty())
      return "Name a command.\n" + command.getUsageMessage(Help.Ansi.OFF).strip();
    return failure.getMessage() + ". " + help;
  }

  private static int explain(Exception failure) {
    Exception cause =
        failure instanceof UncheckedIOException wrapper ? wrapper.getCause() : failure;
    if (cause instanceof InterruptedIOException) return ExitStatus.INTERRUPTED;
    if (cause instanceof UserError || cause instanceof InvalidPathException)
      return fail(requireNonNull(cause.getMessage()));
    if (cause instanceof IOException io && UserError.isFullDisk(io)) {
      return fail(
          UserError.describe(io)
              + ". Make room, as `swiftmark cache clear` does, raise the quota or `ulimit -f`, or"
              + " point SWIFTMARK_HOME at a larger disk.");
    }
    if (cause instanceof IOException io) {
      return fail(
          UserError.describe(io)
              + ". Check the path, its permissions and the free space; SWIFTMARK_HOME moves"
              + " toolchains and caches.");
    }
    ERR.println("swiftmark: this is a bug in swiftmark. Please report it with what follows.");
    failure.printStackTrace(STANDARD_ERROR);
    return ExitStatus.BUG;
  }

  private static int fail(String message) {
    ERR.println("swiftmark: " + message);
    return ExitStatus.BAD_INPUT;
  }

  /** A reader such as head closes its pipe when it has had enough, which is no error. */
  private static final class StandardOutput extends FileOutputStream {
    private volatile boolean readerLeft;

    StandardOutput() {
      super(FileDescriptor.out);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      try {
        super.write(bytes, offset, length);
      } catch (IOException failure) {
        readerLeft = "Broken pipe".equals(failure.getMessage());
        throw failure;
      }
    }
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"swiftmark " + OwnCode.version()};
    }
  }
}
