package dev.swiftmark.targets.full;

import dev.swiftmark.targets.binary.Symbols;
import dev.swiftmark.targets.build.InputReport;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.swiftorg.Xcode;
import java.util.ArrayList;
import java.util.List;

/** What differs between the linkers of the three file formats. */
public enum Linker {
  ELF("main", "posix.c"),
  MACH_O("main", "posix.c"),
  WASM("main.wasm", "wasi.c");

  /** Declared weak by the support files. Apple's linker must be told that they may be absent. */
  private static final List<String> OPTIONAL =
      List.of(
          "report_counts",
          "read_counters",
          "read_last_counters",
          "begin_operation",
          "charge_block",
          "charge_free",
          "trace_operation",
          "end_trace",
          "measuring",
          "begin_block",
          "end_batch",
          "charge",
          "report_sites");

  /** What a {@code benchmark} block in a library calls. */
  private static final List<String> IN_THE_EXECUTABLE =
      List.of(
          "enter_block", "next_batch", "pause", "resume", "states_ahead", "begin_phase", "leave");

  /** What profile-linux.h stands in for. */
  private static final List<String> WRAPPED_FOR_A_PROFILE =
      List.of(
          "pthread_create",
          "sleep",
          "usleep",
          "nanosleep",
          "clock_nanosleep",
          "pause",
          "sigsuspend",
          "sigtimedwait",
          "poll",
          "ppoll",
          "select",
          "pselect",
          "epoll_wait",
          "epoll_pwait",
          "sem_timedwait");

  final String product;

  /** The support file with the platform layer. */
  final String platform;

  Linker(String product, String platform) {
    this.product = product;
    this.platform = platform;
  }

  List<String> options(Variant variant, Linkage linkage) {
    List<String> options = new ArrayList<>();
    if (this == MACH_O) {
      OPTIONAL.forEach(name -> options.addAll(List.of("-U", "_swiftmark_" + name)));
      if (variant.wrapsMain()) options.addAll(List.of("-e", "_swiftmark_main"));
      if (variant == Variant.UNSTRIPPED) options.addAll(List.of("-map", Symbols.LINK_MAP));
      return options;
    }
    if (variant.wrapsMain()) options.add("--wrap=" + (this == WASM ? "__main_argc_argv" : "main"));
    if (variant.counts()) linkage.wrapped().forEach(name -> options.add("--wrap=" + name));
    if (variant == Variant.PROFILED && linkage == Linkage.STATIC_ALL)
      WRAPPED_FOR_A_PROFILE.forEach(name -> options.add("--wrap=" + name));
    // Valgrind needs the symbols, and would be slow to read the runtime's debug information.
    if (variant == Variant.FOR_VALGRIND) options.addAll(List.of("-S", "--wrap=swiftmark_clock"));
    else if (variant != Variant.UNSTRIPPED && !variant.hasLineTables()) options.add("-s");
    else if (this == WASM) options.add("-Map=" + Symbols.LINK_MAP);
    return options;
  }

  InputReport report() {
    return new InputReport(
        switch (this) {
          case ELF -> InputReport.Format.ELF_LINKER;
          case MACH_O -> InputReport.Format.APPLE_LINKER;
          case WASM -> InputReport.Format.LINKER_TRACE;
        },
        true);
  }

  String libraryFile(String name) {
    return "lib" + name + (this == MACH_O ? ".dylib" : ".so");
  }

  /** For a dynamic library, which is then known by its file's name wherever that is put. */
  List<String> libraryOptions(String file) {
    if (this != MACH_O) return List.of("-soname", file, "-s");
    List<String> options = new ArrayList<>(List.of("-install_name", "@rpath/" + file));
    IN_THE_EXECUTABLE.forEach(name -> options.addAll(List.of("-U", "_swiftmark_" + name)));
    return options;
  }

  /** For a product that finds these libraries in its own folder. */
  List<String> loading(List<Step> libraries) {
    if (libraries.isEmpty()) return List.of();
    List<String> options = new ArrayList<>();
    libraries.forEach(library -> options.add(library.product()));
    options.addAll(List.of("-rpath", this == MACH_O ? "@loader_path" : "$ORIGIN"));
    return options;
  }

  /** With {@code exports}, the executable keeps the symbols that its libraries call. */
  List<Command> afterwards(Variant variant, boolean exports) {
    if (variant == Variant.UNSTRIPPED) return List.of();
    // Apple's linker leaves the line tables in the objects, from which dsymutil gathers them.
    if (variant == Variant.PROFILED)
      return this == MACH_O ? List.of(Xcode.xcrun("dsymutil", product)) : List.of();
    return stripping(product, exports ? List.of("-x") : List.of());
  }

  /** A library keeps its global symbols. */
  List<Command> afterLibrary(String file) {
    return stripping(file, List.of("-x"));
  }

  /**
   * Apple's strips in a step of its own, which renews the linker's signature. Signing again with
   * codesign would add some 18 KB of room for certificates to the size.
   */
  private List<Command> stripping(String file, List<String> options) {
    if (this != MACH_O) return List.of();
    return List.of(Xcode.xcrun("strip", options, file));
  }
}
