package dev.swiftmark.harness.sources;

import java.util.Collections;
import java.util.List;

/** Selects the blocks that have all of the required tags, and none of the skipped ones. */
public record Tags(List<String> required, List<String> skipped) {
  public static final Tags ANY = new Tags(List.of(), List.of());

  /** As a skipped tag, it keeps the usual ones from being skipped. */
  public static final String NONE = "none";

  public boolean select(List<String> ofABlock) {
    return ofABlock.containsAll(required) && Collections.disjoint(ofABlock, skipped);
  }
}
