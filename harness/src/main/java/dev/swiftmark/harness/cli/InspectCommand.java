package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.inspect.FunctionSearch;
import dev.swiftmark.harness.inspect.Listing;
import dev.swiftmark.harness.inspect.Stage;
import dev.swiftmark.harness.jobs.Inspection;
import dev.swiftmark.harness.report.DifferenceReport;
import dev.swiftmark.harness.report.ListingPage;
import dev.swiftmark.harness.report.ListingReport;
import dev.swiftmark.harness.report.Paint;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
    description =
        "Show a program at a stage of the compiler, demangled and with counts by function.",
    sortOptions = false,
    footer = "%nIt shows one toolchain, target and level. --diff sets another against them.")
final class InspectCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "WHAT",
      description = "A Swift file, a folder, a package or a built-in name.")
  private String what = "";

  @Option(
      names = "--stage",
      paramLabel = "STAGE",
      description = "ast, silgen, sil, ir or asm, or several (default: sil; for --html, all).")
  private List<String> stageNames = new ArrayList<>();

  @Option(
      names = "--function",
      paramLabel = "NAME",
      description = "Only the functions of this name or type, such as Kennel.register.")
  private @Nullable String function;

  @Option(
      names = "--module",
      paramLabel = "NAME",
      description = "One of the program's libraries (default: the module with its entry point).")
  private String module = SwiftModule.MAIN;

  @Option(
      names = "--program",
      paramLabel = "NAME",
      description = "Which one, where WHAT is a package or a folder of several.")
  private @Nullable String program;

  @Option(
      names = "--diff",
      paramLabel = "SIDE",
      description = "What changes with toolchain=, target=, opt=, flags=, git= or another file.")
  private @Nullable String diff;

  @Option(
      names = "--html",
      arity = "0..1",
      preprocessor = NoOptionAsValue.class,
      paramLabel = "FILE.html",
      description = "Write a page with the stages beside the source (default: to standard output).")
  private @Nullable String html;

  @Mixin private BuildOptions buildOptions;
  @Mixin private CommonOptions common;

  /** For -Xswiftc's sake, the parser would take the option after a bare --html for its value. */
  static final class NoOptionAsValue implements CommandLine.IParameterPreprocessor {
    @Override
    public boolean preprocess(
        Stack<String> rest, CommandSpec command, ArgSpec option, Map<String, Object> state) {
      if (!rest.isEmpty() && rest.peek().startsWith("-")) rest.push("");
      return false;
    }
  }

  @Override
  public Integer call() throws IOException {
    Settings settings = buildOptions.addTo(Settings.here());
    List<Stage> stages = stages(settings);
    FunctionSearch search = function == null ? null : new FunctionSearch(function);
    refuseWhatCannotBeShown();
    List<Listing> listings;
    try {
      listings = new Inspection(common.open(), settings, what, program).list(module, stages, diff);
    } catch (NotMeasured failure) {
      Main.ERR.println("swiftmark: " + failure.reason());
      return failure.status() == Status.UNSUPPORTED ? ExitStatus.BAD_INPUT : ExitStatus.CELL_FAILED;
    }
    show(search == null ? listings : search.narrow(listings), stages.size());
    return ExitStatus.FINE;
  }

  private List<Stage> stages(Settings settings) {
    List<Stage> named = settings.typed("stage", stageNames).names("stage", Stage::named);
    if (!named.isEmpty()) return named.stream().sorted().toList();
    return html == null ? List.of(Stage.SIL) : List.of(Stage.values());
  }

  private void refuseWhatCannotBeShown() {
    if (html != null && diff != null)
      throw new UserError("A page shows one build, so --html cannot go with --diff. Use one.");
    // Or a slip could overwrite a source file.
    if (html != null && !html.matches("(?i)|.*\\.html?"))
      throw new UserError(
          "'" + html + "' is no name for a page. Give --html one that ends in .html.");
  }

  private void show(List<Listing> listings, int stages) throws IOException {
    if (html == null) {
      Main.OUT.print(text(listings, stages));
    } else if (html.isEmpty()) {
      Main.OUT.print(ListingPage.render(listings));
    } else {
      Main.ERR.println("Wrote " + Files.writeString(Path.of(html), ListingPage.render(listings)));
    }
  }

  private String text(List<Listing> listings, int stages) {
    // The launcher can tell whether standard output is a terminal, which Java cannot.
    Paint paint = Main.PAINT;
    StringJoiner text = new StringJoiner("\n");
    for (int i = 0; i < stages; i++) {
      text.add(
          diff == null
              ? ListingReport.render(listings.get(i), paint)
              : DifferenceReport.render(listings.get(i), listings.get(stages + i), diff, paint));
    }
    return text.toString();
  }
}
