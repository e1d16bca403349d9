package dev.swiftmark.targets.wasm;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.debian.Kit;
import dev.swiftmark.toolchains.swiftorg.SwiftSdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The C library under an Embedded Wasm module.
 *
 * @param files the start-up code, the library, and clang's arithmetic helpers
 */
record WasiLibc(Path headers, List<Path> files, String fingerprint) {
  static WasiLibc ofDebian(Prerequisites prerequisites) throws IOException {
    String headers = "usr/include/wasm32-wasi";
    List<String> files =
        List.of(
            "usr/lib/wasm32-wasi/crt1-command.o",
            "usr/lib/wasm32-wasi/libc.a",
            "usr/lib/llvm-19/lib/clang/19/lib/wasi/libclang_rt.builtins-wasm32.a");
    Pattern wanted = Pattern.compile(String.join("|", files) + "|" + headers + "/.*");
    List<String> packages = List.of("wasi-libc", "libclang-rt-19-dev-wasm32");
    Kit.Found kit = prerequisites.kit(new Kit("wasi-libc", packages, false, wanted, files));
    return new WasiLibc(
        kit.get(headers), files.stream().map(kit.root()::resolve).toList(), kit.fingerprint());
  }

  /** The folders are named for the triple, whose spelling has changed between releases. */
  static WasiLibc of(SwiftSdk sdk) throws IOException {
    return new WasiLibc(
        find(sdk.sysroot().resolve("include"), "stdlib.h").resolveSibling(""),
        List.of(
            find(sdk.sysroot().resolve("lib"), "crt1-command.o"),
            find(sdk.sysroot().resolve("lib"), "libc.a"),
            find(
                sdk.clangResources().resolve("lib"),
                "libclang_rt.builtins-wasm32.a",
                "libclang_rt.builtins.a")),
        sdk.fingerprint());
  }

  /** It also holds the C++ library, where there is one. */
  Path folder() {
    return files.get(0).resolveSibling("");
  }

  private static Path find(Path root, String... names) throws IOException {
    Stream<Path> folders =
        Folders.list(root).stream()
            .filter(folder -> folder.getFileName().toString().matches("(wasm32-.*)?wasi(p1)?"));
    return Stream.concat(folders, Stream.of(root))
        .flatMap(folder -> Stream.of(names).map(folder::resolve))
        .filter(Files::exists)
        .findFirst()
        .orElseThrow(
            () ->
                new NotMeasured(
                    Status.UNSUPPORTED,
                    "The Wasm SDK has no " + names[0] + " in " + root + ". Try another --sdk."));
  }
}
