package dev.swiftmark.targets.build;

import java.util.ArrayList;
import java.util.List;

/** The steps that build what {@code import Swiftmark} gives a program. */
record SwiftmarkModules(Compilation compilation) {
  private static final String ASYNC = "SwiftmarkAsync";

  /** Only a program that awaits something pays for building the asynchronous forms. */
  List<Step> imported(boolean withAsync) {
    List<Step> steps = new ArrayList<>(List.of(barriers()));
    if (withAsync) steps.add(module(ASYNC, List.of(), List.of(barriers())));
    steps.add(module("Swiftmark", List.of("-swift-version", "6"), List.copyOf(steps)));
    return steps;
  }

  /** Found before the usual one, it keeps a body from taking on the actor of the code around it. */
  Step asyncOnNoActor() {
    return module(ASYNC, List.of("-DBODIES_ON_NO_ACTOR"), List.of(barriers()));
  }

  /** The C module has a folder of its own, since the compiler must find it only once. */
  Step barriers() {
    return Step.of(compilation.toolchain(), "Writing the Swiftmark module", "module.modulemap")
        .files(Support.files("Barriers.h", "module.modulemap"))
        .build();
  }

  private Step module(String name, List<String> flags, List<Step> imports) {
    String source = name + ".swift";
    String parts = "BlockParts.swift";
    return Step.of(compilation.toolchain(), "Compiling the Swiftmark module", name + ".swiftmodule")
        .dependingOn(compilation.stamp())
        .after(imports)
        .files(Support.files(source, parts))
        .run(
            compilation
                .swiftc(flags, "-O", "-wmo", "-emit-module", "-module-name", name)
                .withEach("-I", imports.stream().map(Step::folder).toList())
                .with(source, parts))
        .build();
  }
}
