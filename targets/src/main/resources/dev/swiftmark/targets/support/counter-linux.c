// Counts ARC operations and heap allocations in a Linux program.
//
// The runtime's hook pointers see atomic retains, releases and object allocations, its own included.
// What has no hook is intercepted by name: with --wrap where the library is linked statically,
// and by defining the symbol where it is shared.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <string.h>
#include <sys/single_threaded.h>
#include <unistd.h>

#include "heap.h"

struct region *swiftmark_regions;
static int64_t counters[COUNTERS];
static volatile int scanning;

static void add(int counter, int64_t amount) {
  if (__libc_single_threaded) counters[counter] += amount;
  else __atomic_fetch_add(&counters[counter], amount, __ATOMIC_RELAXED);
}

// The C heap

static void *allocated(void *block, size_t size) {
  if (!block) return NULL;
  // The first allocation comes before any second thread.
  if (!swiftmark_regions) swiftmark_regions = reserve(REGIONS * sizeof *swiftmark_regions);
  struct region *region = &swiftmark_regions[(uintptr_t)block >> REGION_BITS];
  if (!__atomic_load_n(&region->states, __ATOMIC_ACQUIRE)) {
    uint8_t *none = NULL, *states = reserve(REGION_TABLES);
    if (!__atomic_compare_exchange_n(&region->states, &none, states, 0, __ATOMIC_RELEASE, __ATOMIC_ACQUIRE)) munmap(states, REGION_TABLES);
  }
  uintptr_t granule = ((uintptr_t)block >> GRANULE_BITS) % GRANULES;
  region->states[granule] = BLOCK;
  if (GRANULES - granule > region->fromEnd) __atomic_fetch_max(&region->fromEnd, GRANULES - granule, __ATOMIC_RELAXED);
  if (granule > region->last) __atomic_fetch_max(&region->last, granule, __ATOMIC_RELAXED);
  add(MALLOCS, 1), add(BYTES, size);
  return block;
}

// Objects leave when their memory goes and not when our counts say so: the balance stays a real check.
static void freed(void *block) {
  uint8_t *state = state_of(block);
  if (state) *state = 0;
}

#ifdef LINKAGE_STATIC_ALL
#define ALLOCATOR(name) __wrap_##name
#else
#define ALLOCATOR(name) name
#endif
void *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t), *__libc_memalign(size_t, size_t), __libc_free(void *);

// New memory is zeroed, so that what it held before cannot hide a leak.
void *ALLOCATOR(malloc)(size_t size) { return allocated(__libc_calloc(1, size), size); }
void *ALLOCATOR(calloc)(size_t count, size_t size) { return allocated(__libc_calloc(count, size), count * size); }
void *ALLOCATOR(memalign)(size_t alignment, size_t size) {
  void *block = __libc_memalign(alignment, size);
  return allocated(block ? memset(block, 0, malloc_usable_size(block)) : NULL, size);
}
void *ALLOCATOR(aligned_alloc)(size_t alignment, size_t size) { return ALLOCATOR(memalign)(alignment, size); }
void *ALLOCATOR(valloc)(size_t size) { return ALLOCATOR(memalign)(getpagesize(), size); }
int ALLOCATOR(posix_memalign)(void **result, size_t alignment, size_t size) {
  if (alignment < sizeof(void *) || alignment & (alignment - 1)) return EINVAL;
  return (*result = ALLOCATOR(memalign)(alignment, size)) ? 0 : ENOMEM;
}
void *ALLOCATOR(realloc)(void *block, size_t size) {
  freed(block);
  return allocated(__libc_realloc(block, size), size);
}
void ALLOCATOR(free)(void *block) {
  // Another thread must not unmap what the scan is reading.
  if (scanning) return;
  freed(block);
  __libc_free(block);
}

// Swift objects

static void charge(int counter, void *object, uint32_t times) {
  add(counter, times);
  if (swiftmark_charge) swiftmark_charge(counter, object, times);
}

static void born(void *object, uint8_t *state) {
  if (!(__atomic_fetch_or(state, OBJECT, __ATOMIC_RELAXED) & OBJECT)) charge(ALLOCATIONS, object, 1);
}

static int is_immortal(void *object) {
  uint64_t references = ((uint64_t *)object)[1];
  return references >> 63 && (uint32_t)references == UINT32_MAX;
}

static void *count(int counter, void *object, uint32_t times) {
  uint8_t *state = state_of(object);
  // A task is an object that the runtime makes with plain malloc. It shows itself by being retained.
  if (state && *state == BLOCK && !is_immortal(object)) born(object, state);
  if (state && *state & OBJECT) charge(counter, object, times);
  else add(NOOPS, times);
  return object;
}

#define HOOK(type, name, ...) \
  extern type (*_##name)(__VA_ARGS__); \
  static type (*original_##name)(__VA_ARGS__); \
  static type hooked_##name(__VA_ARGS__); \
  __attribute__((constructor(101))) static void hook_##name(void) { original_##name = _##name, _##name = hooked_##name; } \
  static type hooked_##name(__VA_ARGS__)

HOOK(void *, swift_allocObject, void *type, size_t size, size_t mask) {
  void *object = original_swift_allocObject(type, size, mask);
  uint8_t *state = state_of(object);
  if (state) born(object, state);
  return object;
}
HOOK(void *, swift_retain, void *o) { return original_swift_retain(count(RETAINS, o, 1)); }
HOOK(void *, swift_retain_n, void *o, uint32_t n) { return original_swift_retain_n(count(RETAINS, o, n), n); }
HOOK(void, swift_release, void *o) { original_swift_release(count(RELEASES, o, 1)); }
HOOK(void, swift_release_n, void *o, uint32_t n) { original_swift_release_n(count(RELEASES, o, n), n); }

// A load that yields nil is no operation on any object.
static void *loaded(void *object) { return object ? count(RETAINS, object, 1) : NULL; }
HOOK(void *, swift_tryRetain, void *o) { return loaded(original_swift_tryRetain(o)); }

#ifndef LINKAGE_DYNAMIC
#define INTERCEPT(type, name, ...) type __real_##name(__VA_ARGS__); type __wrap_##name(__VA_ARGS__)
#else
#define INTERCEPT(type, name, ...) \
  static type (*__real_##name)(__VA_ARGS__); \
  __attribute__((constructor(101))) static void find_##name(void) { __real_##name = dlsym(RTLD_NEXT, #name); } \
  type name(__VA_ARGS__)
#endif

INTERCEPT(void *, swift_nonatomic_retain, void *o) { return __real_swift_nonatomic_retain(count(RETAINS, o, 1)); }
INTERCEPT(void *, swift_nonatomic_retain_n, void *o, uint32_t n) { return __real_swift_nonatomic_retain_n(count(RETAINS, o, n), n); }
INTERCEPT(void, swift_nonatomic_release, void *o) { __real_swift_nonatomic_release(count(RELEASES, o, 1)); }
INTERCEPT(void, swift_nonatomic_release_n, void *o, uint32_t n) { __real_swift_nonatomic_release_n(count(RELEASES, o, n), n); }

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
    if (__libc_single_threaded) return;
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
  if (unseen > 0 && __libc_single_threaded) copy[RETAINS] += unseen;
#endif
}

void swiftmark_read_counters(int64_t *copy) { take_stock(copy, 0); }

static pid_t process;

void swiftmark_report_counts(void) {
  if (getpid() != process) return;
  int64_t record[COUNTERS + 1] = {0};
  take_stock(record + 1, 1);
  swiftmark_record("counts", record, COUNTERS + 1, "");
}

// Newer runtimes call the hooks only while this is set; older ones lack it.
__attribute__((weak)) extern _Bool _swift_enableSwizzlingOfAllocationAndRefCountingFunctions_forInstrumentsOnly;
int __real_main(int, char **);

int __wrap_main(int argc, char **argv) {
  _Bool *hooksEnabled = &_swift_enableSwizzlingOfAllocationAndRefCountingFunctions_forInstrumentsOnly;
  if (hooksEnabled) *hooksEnabled = 1;
  process = getpid();
  atexit(swiftmark_report_counts);
  // What the loader and the C library allocated differs with the linkage and with the program's path.
  counters[MALLOCS] = counters[BYTES] = 0;
  return __real_main(argc, argv);
}
