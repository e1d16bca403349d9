package dev.swiftmark.harness.plan;

import dev.swiftmark.targets.build.Sources;

/** A program to measure, under the name that its results carry. */
public record Benchmark(String name, Sources sources) {}
