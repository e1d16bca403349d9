package dev.swiftmark.targets;

import dev.swiftmark.targets.android.Android;
import dev.swiftmark.targets.board.Board;
import dev.swiftmark.targets.board.BoardTarget;
import dev.swiftmark.targets.linux.LinuxDynamic;
import dev.swiftmark.targets.linux.LinuxMusl;
import dev.swiftmark.targets.linux.LinuxStatic;
import dev.swiftmark.targets.linux.LinuxStaticStdlib;
import dev.swiftmark.targets.macos.MacOs;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.targets.wasm.Wasm;
import dev.swiftmark.targets.wasm.WasmEmbedded;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.swiftorg.SdkBundle;
import dev.swiftmark.toolchains.swiftorg.SdkKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every target: the built-in ones, and the user's boards. */
public record Targets(List<Target> all) {
  public static final List<Target> LINUX =
      List.of(new LinuxDynamic(), new LinuxStaticStdlib(), new LinuxStatic());
  private static final Target MACOS = new MacOs();

  /** Those that need no SDK, and are the default. */
  public static List<Target> ownOf(Toolchain toolchain) {
    return MacOs.isOwnTo(toolchain) ? List.of(MACOS) : LINUX;
  }

  public static Targets with(List<Board> usersBoards) {
    List<Target> all = new ArrayList<>(LINUX);
    all.addAll(List.of(new LinuxMusl(), MACOS, new Android(), new Wasm(), new WasmEmbedded()));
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
    String[] parts = name.strip().split(":", 2);
    String id = parts[0].toLowerCase(Locale.ROOT) + (parts.length == 2 ? ":" + parts[1] : "");
    if (all.stream().anyMatch(target -> target.runner(id).isPresent())) return id;
    Stream<String> plain = all.stream().flatMap(each -> each.runners().stream()).map(Runner::id);
    throw UserError.unknown(
        "runner",
        name,
        Stream.concat(plain, Stream.of("container:IMAGE", "adb:SERIAL")).distinct().toList());
  }

  /** The target that each of these bundles is for. */
  public List<Target> builtWith(List<SdkBundle> bundles) {
    return bundles.stream()
        .flatMap(bundle -> bundle.main().stream())
        .flatMap(
            sdk ->
                all.stream()
                    .filter(target -> target.sdk().equals(sdk.kind()))
                    .filter(target -> (target instanceof WasmEmbedded) == sdk.isEmbedded()))
        .distinct()
        .toList();
  }

  /** Those that swift.org must have, since the user named none of their kind. */
  public static Set<SdkKind> sdksToFetch(List<Target> targets, List<SdkBundle> named) {
    return sdksOf(targets).stream()
        .filter(kind -> named.stream().allMatch(bundle -> bundle.of(kind).isEmpty()))
        .collect(Collectors.toSet());
  }

  public static Set<SdkKind> sdksOf(List<Target> targets) {
    return targets.stream().flatMap(target -> target.sdk().stream()).collect(Collectors.toSet());
  }
}
