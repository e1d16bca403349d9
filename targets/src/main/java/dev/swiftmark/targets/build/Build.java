package dev.swiftmark.targets.build;

import dev.swiftmark.toolchains.Toolchain;

/** What to build, for any target. */
public record Build(Toolchain toolchain, Sources sources, Optimization optimization, Flags flags) {}
