// Counts ARC operations and heap allocations in a program with the full Swift runtime.
//
// A static runtime's functions are intercepted by name, with --wrap. A shared one calls its own
// functions directly, so its hook pointers are used, and what has no hook is defined here.
#define _GNU_SOURCE
#include "heap.h"

#ifndef __wasm__
#include <dlfcn.h>
#endif

#if defined(__wasm__)
#define ONE_THREAD 1
#elif __has_include(<sys/single_threaded.h>)
#include <sys/single_threaded.h>
#define ONE_THREAD __libc_single_threaded
#else
#define ONE_THREAD 0
#endif

static int64_t counters[COUNTERS];
static volatile int scanning;

static void add(int counter, int64_t amount) {
  if (ONE_THREAD) counters[counter] += amount;
  else __atomic_fetch_add(&counters[counter], amount, __ATOMIC_RELAXED);
}

#include "allocator.h"

static void charge(int counter, void *object, uint32_t times) {
  add(counter, times);
  if (swiftmark_charge) swiftmark_charge(counter, object, times);
}

static void *born(void *object) {
  uint8_t *state = state_of(object);
  if (state && !(__atomic_fetch_or(state, OBJECT, __ATOMIC_RELAXED) & OBJECT)) charge(ALLOCATIONS, object, 1);
  return object;
}

// The top bit, and all of the low 32 (of 32 bits, the low 8).
static int is_immortal(const struct object *object) {
  uintptr_t low = sizeof low == 8 ? UINT32_MAX : UINT8_MAX;
  return (intptr_t)object->references < 0 && (object->references & low) == low;
}

// From Swift 6.3 on, the tags of a string or a collection arrive with its address.
static void *count(int counter, void *tagged, uint32_t times) {
  void *object = (uintptr_t)tagged & NO_OBJECT ? NULL : (void *)ADDRESS_IN((uintptr_t)tagged);
  uint8_t *state = state_of(object);
  // A task is an object that the runtime makes with plain malloc. It shows itself by being retained.
  if (state && *state == BLOCK && !is_immortal(object)) born(object);
  if (state && *state & OBJECT) charge(counter, object, times);
  else add(NOOPS, times);
  return tagged;
}

// A load that yields nil is no operation on any object.
static void *loaded(void *object) { return object ? count(RETAINS, object, 1) : NULL; }

#ifdef LINKAGE_DYNAMIC
#define INTERCEPT(type, name, ...) \
  static type (*__real_##name)(__VA_ARGS__); \
  __attribute__((constructor(101))) static void find_##name(void) { __real_##name = dlsym(RTLD_NEXT, #name); } \
  type name(__VA_ARGS__)
#define HOOK(type, name, ...) \
  extern type (*_##name)(__VA_ARGS__); \
  static type (*__real_##name)(__VA_ARGS__); \
  static type hooked_##name(__VA_ARGS__); \
  __attribute__((constructor(101))) static void hook_##name(void) { __real_##name = _##name, _##name = hooked_##name; } \
  static type hooked_##name(__VA_ARGS__)
#else
#define INTERCEPT(type, name, ...) type __real_##name(__VA_ARGS__); type __wrap_##name(__VA_ARGS__)
#ifdef __aarch64__
// From Swift 6.3 on, callers count on most registers being kept.
#define HOOK(type, name, ...) type __real_##name(__VA_ARGS__); __attribute__((preserve_most)) type __wrap_##name(__VA_ARGS__)
#else
#define HOOK INTERCEPT
#endif
#endif

INTERCEPT(void *, swift_nonatomic_retain, void *o) { return __real_swift_nonatomic_retain(count(RETAINS, o, 1)); }
INTERCEPT(void *, swift_nonatomic_retain_n, void *o, uint32_t n) { return __real_swift_nonatomic_retain_n(count(RETAINS, o, n), n); }
INTERCEPT(void, swift_nonatomic_release, void *o) { __real_swift_nonatomic_release(count(RELEASES, o, 1)); }
INTERCEPT(void, swift_nonatomic_release_n, void *o, uint32_t n) { __real_swift_nonatomic_release_n(count(RELEASES, o, n), n); }

#ifdef __wasm__
// Without threads the atomic forms call the others, and would be counted twice.
#define ATOMIC(name) __real_swift_nonatomic_##name
#else
#define ATOMIC(name) __real_swift_##name
#endif
HOOK(void *, swift_retain, void *o) { return ATOMIC(retain)(count(RETAINS, o, 1)); }
HOOK(void *, swift_retain_n, void *o, uint32_t n) { return ATOMIC(retain_n)(count(RETAINS, o, n), n); }
HOOK(void, swift_release, void *o) { ATOMIC(release)(count(RELEASES, o, 1)); }
HOOK(void, swift_release_n, void *o, uint32_t n) { ATOMIC(release_n)(count(RELEASES, o, n), n); }
HOOK(void *, swift_tryRetain, void *o) { return loaded(__real_swift_tryRetain(o)); }
HOOK(void *, swift_allocObject, void *type, size_t size, size_t mask) { return born(__real_swift_allocObject(type, size, mask)); }

#ifndef LINKAGE_DYNAMIC
// These two allocate and release within the runtime's own object file, where --wrap cannot see.
#define SWIFT __attribute__((swiftcall))
struct box { void *object; char *value; };
SWIFT struct box __real_swift_allocBox(void *), __real_swift_makeBoxUnique(void **, void *, size_t);
_Bool swift_isUniquelyReferenced_nonNull_native(void *);

SWIFT struct box __wrap_swift_allocBox(void *type) {
  struct box box = __real_swift_allocBox(type);
  return born(box.object), box;
}

SWIFT struct box __wrap_swift_makeBoxUnique(void **slot, void *type, size_t mask) {
  enum { COPY_WITNESS = 2 };
  char *shared = *slot;
  if (swift_isUniquelyReferenced_nonNull_native(shared)) return __real_swift_makeBoxUnique(slot, type, mask);
  struct box own = __wrap_swift_allocBox(type);
  void *(*copy)(void *, void *, void *) = ((void ***)type)[-1][COPY_WITNESS];
  copy(own.value, shared + ((sizeof(struct object) + mask) & ~mask), type);
  *slot = own.object;
  return __wrap_swift_release(shared), own;
}
#endif

// The nonatomic bridge-object forms reach no hook; the atomic ones do the same work and reach one.
void *swift_bridgeObjectRetain(void *), *swift_bridgeObjectRetain_n(void *, int);
void swift_bridgeObjectRelease(void *), swift_bridgeObjectRelease_n(void *, int);
INTERCEPT(void *, swift_nonatomic_bridgeObjectRetain, void *o) { return swift_bridgeObjectRetain(o); }
INTERCEPT(void *, swift_nonatomic_bridgeObjectRetain_n, void *o, int n) { return swift_bridgeObjectRetain_n(o, n); }
INTERCEPT(void, swift_nonatomic_bridgeObjectRelease, void *o) { swift_bridgeObjectRelease(o); }
INTERCEPT(void, swift_nonatomic_bridgeObjectRelease_n, void *o, int n) { swift_bridgeObjectRelease_n(o, n); }

#define LOAD(name) INTERCEPT(void *, name, void *reference) { return loaded(__real_##name(reference)); }
#define BEFORE(counter, name) INTERCEPT(void, name, void *o) { __real_##name(count(counter, o, 1)); }
LOAD(swift_weakLoadStrong) LOAD(swift_weakTakeStrong)
LOAD(swift_unownedRetainStrong) LOAD(swift_nonatomic_unownedRetainStrong)
BEFORE(RETAINS, swift_unownedRetainStrongAndRelease) BEFORE(RETAINS, swift_nonatomic_unownedRetainStrongAndRelease)

#ifdef __APPLE__
// A reference of a protocol's type may be to an Objective-C object, which is none of ours.
#define LOAD_UNKNOWN(name) INTERCEPT(void *, swift_unknownObject##name, void *reference) { \
  void *object = __real_swift_unknownObject##name(reference); \
  uint8_t *state = state_of(object); \
  return state && *state & OBJECT ? loaded(object) : object; \
}
LOAD_UNKNOWN(WeakLoadStrong) LOAD_UNKNOWN(WeakTakeStrong) LOAD_UNKNOWN(UnownedLoadStrong) LOAD_UNKNOWN(UnownedTakeStrong)
#endif

// These give up the first reference without a release: a failed initializer, a box never filled.
BEFORE(RELEASES, swift_deallocBox)
INTERCEPT(void, swift_deallocUninitializedObject, void *o, size_t size, size_t mask) {
  __real_swift_deallocUninitializedObject(count(RELEASES, o, 1), size, mask);
}
INTERCEPT(void, swift_deallocPartialClassInstance, void *o, void *type, size_t size, size_t mask) {
  __real_swift_deallocPartialClassInstance(count(RELEASES, o, 1), type, size, mask);
}

// From the first line of main to exit

// Work that other threads have begun belongs to the operations so far, so let them finish it.
static void await_quiet(int64_t *copy) {
  for (int tries = 0; tries < 50; tries++) {
    memcpy(copy, counters, sizeof counters);
    if (ONE_THREAD) return;
    usleep(2000);
    if (memcmp(copy, counters, sizeof counters) == 0) return;
  }
}

static void take_stock(int64_t *copy, int findLeaks) {
  await_quiet(copy);
  scanning = 1;
  if (findLeaks) swiftmark_mark_reachable();
  swiftmark_survey_objects(copy);
  if (swiftmark_report_sites) swiftmark_report_sites();
  scanning = 0;
#ifdef LINKAGE_DYNAMIC
  // A shared runtime calls its own functions directly, so Mirror's loads of weak and unowned fields
  // pass us by. Each leaves a reference that the objects hold and our books lack.
  int64_t unseen = copy[HELD] - (copy[ALLOCATIONS] + copy[RETAINS] - copy[RELEASES]);
  if (unseen > 0 && ONE_THREAD) copy[RETAINS] += unseen;
#endif
}

void swiftmark_read_counters(int64_t *copy) { take_stock(copy, 0); }

#ifdef __wasm__
#define getpid() 1
#endif
static int process;

// Once, and not in a child that the program forked.
void swiftmark_report_counts(void) {
  if (getpid() != process) return;
  process = 0;
  int64_t record[COUNTERS + 1] = {0};
  take_stock(record + 1, 1);
  swiftmark_record("counts", record, COUNTERS + 1, "");
}

int REAL_MAIN(int, char **);

int WRAP_MAIN(int argc, char **argv) {
#ifdef LINKAGE_DYNAMIC
  // Newer runtimes call the hooks only while this is set; older ones lack it.
  _Bool *hooksEnabled = dlsym(RTLD_DEFAULT, "_swift_enableSwizzlingOfAllocationAndRefCountingFunctions_forInstrumentsOnly");
  if (hooksEnabled) *hooksEnabled = 1;
#endif
  process = getpid();
  atexit(swiftmark_report_counts);
  // What the loader and the C library allocated differs with the linkage and with the program's path.
  counters[MALLOCS] = counters[BYTES] = 0;
  return REAL_MAIN(argc, argv);
}
