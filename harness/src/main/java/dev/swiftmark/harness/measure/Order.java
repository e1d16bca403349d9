package dev.swiftmark.harness.measure;

import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Sampler;
import dev.swiftmark.targets.run.Task;

/** Runs that a meter wants for a subject. Said in advance, they can share a set-up with others. */
record Order(Subject subject, Variant variant, Task task, Sampler.Batch batch) {}
