package dev.swiftmark.targets.build;

import static dev.swiftmark.targets.build.SwiftModule.Trait.PREBUILT;

import dev.swiftmark.toolchains.host.Command;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The steps whose time is a metric. They run in order, outside the build cache, which supplies only
 * the inputs that are not among them.
 *
 * @param profiling makes a command print how long each expression and function took to type-check
 */
public record TimedBuild(List<Step> steps, UnaryOperator<Command> profiling, String method) {
  /** For swift-frontend. Swift 6.2 times no expression unless it is given a limit, in ms. */
  private static final List<String> PROFILING =
      List.of(
          "-debug-time-expression-type-checking",
          "-debug-time-function-bodies",
          "-warn-long-expression-type-checking=600000");

  /** The C files, and all that depends on a module which is not prebuilt. */
  public static TimedBuild clean(Recipe recipe, Build build) {
    Program touched =
        build
            .program()
            .changing(each -> each.has(PREBUILT) ? each : Program.Edit.trivial(each).applyTo(each));
    List<Step> steps = new ArrayList<>(recipe.compilation().cFiles(build));
    steps.addAll(stepsOnlyOf(build, build.of(touched), recipe));
    return ofSwiftc(steps, "a clean build");
  }

  /** Each module that is not prebuilt, against its compiled imports. */
  public static TimedBuild typeCheck(Recipe recipe, Build build) {
    ModuleSteps modules = recipe.compilation().modules(build);
    List<Step> steps =
        build.program().modules().stream()
            .filter(module -> !module.has(PREBUILT))
            .map(modules::typeCheck)
            .toList();
    return ofSwiftc(steps, "swiftc -typecheck");
  }

  /** All that depends on the edited module. */
  public static TimedBuild rebuild(Recipe recipe, Build build) {
    Program program = build.program();
    Build edited = build.of(program.changing(program.edit()::applyTo));
    return ofSwiftc(
        stepsOnlyOf(edited, build, recipe), "the build after an edit to " + program.edit().file());
  }

  /** A step's key covers all that it depends on, so the keys tell what a change reaches. */
  private static List<Step> stepsOnlyOf(Build one, Build other, Recipe recipe) {
    Set<String> seen = new HashSet<>();
    collect(recipe.program(other, Variant.PLAIN), seen, new ArrayList<>());
    List<Step> steps = new ArrayList<>();
    collect(recipe.program(one, Variant.PLAIN), seen, steps);
    return steps;
  }

  private static void collect(Step step, Set<String> seen, List<Step> inOrder) {
    if (!seen.add(step.key())) return;
    step.inputs().forEach(input -> collect(input, seen, inOrder));
    inOrder.add(step);
  }

  private static TimedBuild ofSwiftc(List<Step> steps, String method) {
    return new TimedBuild(
        steps.stream().map(Step::withoutAttempts).toList(), TimedBuild::profiled, method);
  }

  private static Command profiled(Command command) {
    boolean compilesSwift = command.words().contains("-module-name");
    return compilesSwift ? command.withEach("-Xfrontend", PROFILING) : command;
  }
}
