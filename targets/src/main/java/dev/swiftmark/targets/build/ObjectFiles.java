package dev.swiftmark.targets.build;

import java.util.List;

/**
 * The machine code of one module.
 *
 * @param names the files in the step's folder, its product first
 */
public record ObjectFiles(Step step, List<String> names) {
  /** For a step that leaves one object. */
  public static ObjectFiles of(Step step) {
    return new ObjectFiles(step, List.of(step.product()));
  }

  public List<String> paths() {
    return names.stream().map(name -> step.folder() + "/" + name).toList();
  }
}
