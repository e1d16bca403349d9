package dev.swiftmark.targets.build;

import java.util.List;

/**
 * The machine code of one module.
 *
 * @param names the files in the step's folder, its product first
 */
public record ObjectFiles(Step step, List<String> names) {
  public List<String> paths() {
    return names.stream().map(name -> step.folder() + "/" + name).toList();
  }
}
