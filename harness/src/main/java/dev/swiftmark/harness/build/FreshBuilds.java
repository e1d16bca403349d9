package dev.swiftmark.harness.build;

import dev.swiftmark.targets.build.Step;
import dev.swiftmark.toolchains.base.Scratch;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOBiFunction;

/**
 * Runs steps one at a time in new folders, whatever the cache holds. It supplies their other
 * inputs.
 */
public record FreshBuilds(BuildCache cache, Scratch scratch) {
  /** Starts a step's commands, and may watch them. */
  public interface Starter extends Function<Step, IOBiFunction<Host, Command, Completed>> {}

  /** Nothing of them is left. */
  public void run(List<Step> steps, Starter starter) throws IOException {
    Path root = scratch.newFolder();
    Map<String, Path> moved = new HashMap<>();
    try {
      for (Step step : steps) {
        for (Step input : step.inputs()) if (!moved.containsKey(input.folder())) cache.build(input);
        moved.put(step.folder(), root.resolve("builds").resolve(step.key()));
        new StepRunner(word -> locate(word, moved), false, cache::builds, starter.apply(step))
            .run(step);
      }
    } finally {
      FileUtils.deleteQuietly(root.toFile());
    }
  }

  private String locate(String word, Map<String, Path> moved) {
    for (Map.Entry<String, Path> folder : moved.entrySet())
      word = word.replace(folder.getKey(), folder.getValue().toString());
    return cache.locate(word);
  }
}
