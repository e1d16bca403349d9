package dev.swiftmark.targets;

import dev.swiftmark.targets.board.Board;
import dev.swiftmark.targets.board.BoardTarget;
import dev.swiftmark.targets.linux.LinuxDynamic;
import dev.swiftmark.targets.linux.LinuxStatic;
import dev.swiftmark.targets.linux.LinuxStaticStdlib;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.targets.wasm.WasmEmbedded;
import dev.swiftmark.toolchains.base.UserError;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Every target: the built-in ones, and the user's boards. */
public record Targets(List<Target> all) {
  /** This machine's own, which are the default. */
  public static final List<Target> HOST =
      List.of(new LinuxDynamic(), new LinuxStaticStdlib(), new LinuxStatic());

  public static Targets with(List<Board> usersBoards) {
    List<Target> all = new ArrayList<>(HOST);
    all.add(new WasmEmbedded());
    for (Board board : Stream.concat(Board.BUILT_IN.stream(), usersBoards.stream()).toList()) {
      if (board.id().equalsIgnoreCase("all")
          || all.stream().anyMatch(target -> target.id().equalsIgnoreCase(board.id()))) {
        throw new UserError(
            "There already is a target '" + board.id() + "'. Give the board another name.");
      }
      all.add(new BoardTarget(board));
    }
    return new Targets(all);
  }

  /** What {@code --target} names: a target, or all of them. */
  public List<Target> named(String name) {
    if (name.strip().equalsIgnoreCase("all")) return all;
    return List.of(UserError.pick("target", name, all, Target::id));
  }

  /** Returns the runner's id as it is written. */
  public String runnerNamed(String name) {
    List<String> ids =
        all.stream()
            .flatMap(target -> target.runners().stream())
            .map(Runner::id)
            .distinct()
            .toList();
    return UserError.pick("runner", name, ids, id -> id);
  }
}
