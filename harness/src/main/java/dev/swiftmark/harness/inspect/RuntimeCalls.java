package dev.swiftmark.harness.inspect;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Below SIL, what is counted is a call of the runtime. */
final class RuntimeCalls {
  static final List<Cost> COSTS =
      List.of(Cost.RETAINS, Cost.RELEASES, Cost.ALLOCATIONS, Cost.INDIRECT, Cost.CASTS);

  private static final Pattern FUNCTION =
      Pattern.compile(
          "_?(?:swift_(?:nonatomic_)?|(?:llvm\\.)?objc[_.])(?:"
              + "((?:bridgeObjectR|unknownObjectR|errorR|r)etain(?:_n|_x\\d+)?|\\w*(?:Load|Retain)Strong)"
              + "|((?:bridgeObjectR|unknownObjectR|errorR|r)elease(?:_n|_x\\d+)?)"
              + "|(alloc(?:Object|Box|Error|WithZone))|(dynamicCast\\w*|conformsToProtocol\\d?)"
              + ")\\b");
  private static final List<Cost> BY_GROUP =
      List.of(Cost.RETAINS, Cost.RELEASES, Cost.ALLOCATIONS, Cost.CASTS);

  private RuntimeCalls() {}

  static @Nullable Cost of(String callee) {
    Matcher function = FUNCTION.matcher(callee);
    if (!function.lookingAt()) return null;
    int group = 1;
    while (function.start(group) < 0) group++;
    return BY_GROUP.get(group - 1);
  }
}
