package dev.swiftmark.targets.full;

import java.util.ArrayList;
import java.util.List;

/** How much of what a program uses is linked into it. */
public enum Linkage {
  DYNAMIC,
  STATIC_SWIFT,
  STATIC_ALL;

  // What counter-full.c intercepts by name.
  private static final String SWIFT_FUNCTIONS =
      """
      retain retain_n release release_n tryRetain allocObject allocBox makeBoxUnique
      nonatomic_retain nonatomic_retain_n nonatomic_release nonatomic_release_n
      nonatomic_bridgeObjectRetain nonatomic_bridgeObjectRetain_n
      nonatomic_bridgeObjectRelease nonatomic_bridgeObjectRelease_n
      weakLoadStrong weakTakeStrong unownedRetainStrong unownedRetainStrongAndRelease
      nonatomic_unownedRetainStrong nonatomic_unownedRetainStrongAndRelease
      deallocBox deallocUninitializedObject deallocPartialClassInstance
      """;
  private static final String C_FUNCTIONS =
      "malloc calloc realloc memalign aligned_alloc valloc posix_memalign free _Znwm _Znam _ZdlPv"
          + " _ZdaPv _ZdlPvm _ZdaPvm exit pthread_create";

  /** The symbols that the counted build wraps. */
  List<String> wrapped() {
    List<String> names = new ArrayList<>();
    if (this != DYNAMIC)
      for (String name : SWIFT_FUNCTIONS.strip().split("\\s", -1)) names.add("swift_" + name);
    if (this == STATIC_ALL) names.addAll(List.of(C_FUNCTIONS.split(" ")));
    return names;
  }
}
