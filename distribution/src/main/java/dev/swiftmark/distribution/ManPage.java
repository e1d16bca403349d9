package dev.swiftmark.distribution;

import static java.util.stream.Collectors.joining;

import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** One page for all commands. picocli's generator writes AsciiDoc, which takes JRuby to convert. */
final class ManPage {
  private static final String END =
      """
      .SH "EXIT STATUS"
      0 fine; 1 a regression, a missing result or a broken budget; 2 bad input or set-up;
      3 a cell failed or timed out; 70 a bug in swiftmark.
      .SH ENVIRONMENT
      .TP
      .B SWIFTMARK_HOME
      The folder of toolchains and caches (default: swiftmark in the platform's cache folder).
      .TP
      .B SWIFTMARK_CACHE_LIMIT
      The size that the build cache is kept under (default: 10G).
      .TP
      .B JAVA_HOME
      The Java to run on, 17 or later (default: java on PATH). An archive that has its own Java
      uses it only for benchmarks with a Java host.
      .TP
      .B SSL_CERT_FILE
      A PEM file of certificate authorities that downloads trust (default: the system's).
      .SH FILES
      .TP
      .I swiftmark.toml
      Defaults for the options, in the current folder.
      .TP
      .I .swift\\-version
      The default toolchain, in the current folder or above it.
      .SH "SEE ALSO"
      The manual, in the
      .I docs
      folder beside
      .IR bin .
      """;

  private final StringBuilder page = new StringBuilder();

  private ManPage() {}

  static String of(CommandSpec root, String version) {
    ManPage man = new ManPage();
    man.line(".TH SWIFTMARK 1 \"\" \"swiftmark " + version + "\"\n.nh\n.ad l\n.SH NAME");
    man.line("swiftmark \\- " + text(root.usageMessage().description()));
    man.line(".SH SYNOPSIS\n.B swiftmark\n.IR COMMAND \" [\" OPTIONS ]\n.SH COMMANDS");
    man.commandsOf(root);
    return man.page + END;
  }

  private void commandsOf(CommandSpec parent) {
    for (CommandLine each : parent.subcommands().values()) {
      CommandSpec command = each.getCommandSpec();
      if (command.subcommands().isEmpty()) describe(command);
      else commandsOf(command);
    }
  }

  private void describe(CommandSpec command) {
    String operands =
        command.positionalParameters().stream()
            .map(
                each ->
                    (each.arity().min() == 0 ? " [%s]" : " %s")
                        .formatted(each.paramLabel() + (each.isMultiValue() ? "..." : "")))
            .collect(joining());
    line(".SS \"" + text(command.qualifiedName() + operands) + "\"");
    line(text(command.usageMessage().description()));
    if (command.usageMessage().footer().length > 0) line(text(command.usageMessage().footer()));
    command.positionalParameters().forEach(each -> entry("\\fI" + text(each.paramLabel()), each));
    for (OptionSpec option : command.options()) {
      if (option.usageHelp() || option.versionHelp()) continue;
      String value = option.arity().max() == 0 ? "" : " \\fI" + text(option.paramLabel());
      entry("\\fB" + text(String.join(", ", option.names())) + value, option);
    }
  }

  private void entry(String tag, ArgSpec argument) {
    line(".TP\n" + tag + "\\fR\n" + text(argument.description()));
  }

  private void line(String roff) {
    page.append(roff).append('\n');
  }

  /** The descriptions are format strings. */
  private static String text(String... lines) {
    String plain = String.join(" ", lines).replace("%n", " ").replace("%%", "%").strip();
    return "\\&" + plain.replace("\\", "\\e").replace("-", "\\-");
  }
}
