package dev.swiftmark.targets.binary;

import java.util.Optional;

/**
 * What an instruction was made from.
 *
 * @param line the innermost of the user's, through any inlined calls
 * @param isInTheUsersFunction whether the user wrote the function that holds it
 */
public record Origin(Optional<SourceLines.Line> line, boolean isInTheUsersFunction) {
  public static final Origin ELSEWHERE = new Origin(Optional.empty(), false);
}
