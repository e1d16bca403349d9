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
      """
      malloc calloc realloc reallocarray memalign aligned_alloc valloc posix_memalign free
      strdup strndup exit pthread_create
      _Znwm _ZnwmRKSt9nothrow_t _ZnwmSt11align_val_t _ZnwmSt11align_val_tRKSt9nothrow_t
      _Znam _ZnamRKSt9nothrow_t _ZnamSt11align_val_t _ZnamSt11align_val_tRKSt9nothrow_t
      _ZdlPv _ZdlPvm _ZdlPvSt11align_val_t _ZdlPvmSt11align_val_t
      _ZdaPv _ZdaPvm _ZdaPvSt11align_val_t _ZdaPvmSt11align_val_t
      """;

  /** The symbols that the counted build wraps. */
  List<String> wrapped() {
    List<String> names = new ArrayList<>();
    if (this != DYNAMIC)
      for (String name : SWIFT_FUNCTIONS.strip().split("\\s", -1)) names.add("swift_" + name);
    if (this == STATIC_ALL) names.addAll(List.of(C_FUNCTIONS.strip().split("\\s", -1)));
    return names;
  }
}
