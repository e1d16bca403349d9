// The part of counter-embedded.c for weak and unowned references. A load that gives an object is a retain.
#pragma once

#define WEAK_LOAD(name)                         \
  RUNTIME(void *, name, void *slot) {           \
    void *object = swiftmark_real_##name(slot); \
    if (object) count(RETAINS, object, 1);      \
    return object;                              \
  }

// A rehearsed destructor must leave the weak count as it is.
#define WEAK_RELEASE(name)                             \
  RUNTIME(void, name, void *reference) {               \
    if (!rehearsing) swiftmark_real_##name(reference); \
  }

#define UNOWNED(prefix)                                                           \
  RUNTIME(void *, prefix##RetainStrong, void *o) {                                \
    return count(RETAINS, o, 1) ? swiftmark_real_##prefix##RetainStrong(o) : o;   \
  }                                                                               \
  RUNTIME(void, prefix##RetainStrongAndRelease, void *o) {                        \
    if (count(RETAINS, o, 1)) swiftmark_real_##prefix##RetainStrongAndRelease(o); \
  }                                                                               \
  WEAK_RELEASE(prefix##Release)

WEAK_LOAD(weakLoadStrong)
WEAK_LOAD(weakTakeStrong)
WEAK_RELEASE(weakDestroy)
UNOWNED(unowned)
UNOWNED(nonatomic_unowned)
