// Counts ARC operations and heap allocations in a program with the full Swift runtime.
//
// A static runtime's functions are intercepted by name, with --wrap. A shared one calls its own
// functions directly, so its hook pointers are used, and what has no hook is defined here.
#define _GNU_SOURCE
#include "counter-books.h"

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

// No memory is freed while `scanning` is set, and other threads wait while `pausing` is.
static volatile int scanning, pausing;

// This is no thread-local variable, since some systems allocate for those.
#ifdef __wasm__
#define OWN_THREAD 0
#else
#define OWN_THREAD ((uintptr_t)pthread_self())
#endif
static volatile uintptr_t scanningThread;

static int is_scanner(void) { return scanningThread == OWN_THREAD; }

static int64_t add(int64_t *sum, int64_t amount) {
  return ONE_THREAD ? *sum += amount : __atomic_add_fetch(sum, amount, __ATOMIC_RELAXED);
}

#include "allocator.h"

// The other threads stop before their next operation, so that the books and the heap agree.
// Returns whether this is the thread that stopped them.
__attribute__((noinline, cold)) static int wait_unless_scanner(void) {
  while (pausing && !is_scanner()) usleep(200);
  return is_scanner();
}

static int is_overheard(void) { return pausing && wait_unless_scanner(); }

static void *born(void *object) {
  uint8_t *state = state_of(object);
  if (state && !(__atomic_fetch_or(state, OBJECT, __ATOMIC_RELAXED) & OBJECT)) book(ALLOCATIONS, object, 1);
  return object;
}

// The top bit, and all of the low 32 (of 32 bits, the low 8).
static int is_immortal(const struct object *object) {
  uintptr_t low = sizeof low == 8 ? UINT32_MAX : UINT8_MAX;
  return (intptr_t)object->references < 0 && (object->references & low) == low;
}

// An OperationQueue retains Dispatch's blocks as if they were objects. Their class is all zeros.
static int is_closure_of_c(const struct object *object) { return !object->type->kind && !object->type->instanceSize; }

// From Swift 6.3 on, the tags of a string or a collection arrive with its address.
static void *object_in(void *tagged) {
  return (uintptr_t)tagged & NO_OBJECT ? NULL : (void *)ADDRESS_IN((uintptr_t)tagged);
}

static void *enter_in_books(int counter, void *tagged, uint32_t times) {
  void *object = object_in(tagged);
  uint8_t *state = state_of(object);
  // A task is an object that the runtime makes with plain malloc. It shows itself by being retained.
  if (state && !(*state & OBJECT) && !is_immortal(object) && !is_closure_of_c(object)) born(object);
  if (state && *state & OBJECT) book(counter, object, times);
  else book_noops(times);
  return tagged;
}

// Returns what the runtime is to work on, which is nothing while leaks.c rehearses.
static void *count(int counter, void *tagged, uint32_t times) {
  if (is_overheard()) return swiftmark_overhear(counter, object_in(tagged), times), NULL;
  return enter_in_books(counter, tagged, times);
}

// The runtime has already retained the object, so the thread must not wait. A load of nil is no operation.
static void *loaded(void *object) { return object ? enter_in_books(RETAINS, object, 1) : NULL; }

// Defines a function of a shared library's anew.
#define REPLACE(type, name, ...)                                                                               \
  static type (*__real_##name)(__VA_ARGS__);                                                                   \
  __attribute__((constructor(101))) static void find_##name(void) { __real_##name = dlsym(RTLD_NEXT, #name); } \
  type name(__VA_ARGS__)

#ifdef LINKAGE_DYNAMIC
#define INTERCEPT REPLACE
#define HOOK(type, name, ...)                                       \
  extern type (*_##name)(__VA_ARGS__);                              \
  static type (*__real_##name)(__VA_ARGS__);                        \
  static type hooked_##name(__VA_ARGS__);                           \
  __attribute__((constructor(101))) static void hook_##name(void) { \
    __real_##name = _##name, _##name = hooked_##name;               \
  }                                                                 \
  static type hooked_##name(__VA_ARGS__)
#else
#define INTERCEPT(type, name, ...) \
  type __real_##name(__VA_ARGS__); \
  type __wrap_##name(__VA_ARGS__)
#ifdef __aarch64__
// From Swift 6.3 on, callers count on most registers being kept.
#define HOOK(type, name, ...)      \
  type __real_##name(__VA_ARGS__); \
  __attribute__((preserve_most)) type __wrap_##name(__VA_ARGS__)
#else
#define HOOK INTERCEPT
#endif
#endif

INTERCEPT(void *, swift_nonatomic_retain, void *o) { return __real_swift_nonatomic_retain(count(RETAINS, o, 1)); }
INTERCEPT(void *, swift_nonatomic_retain_n, void *o, uint32_t n) {
  return __real_swift_nonatomic_retain_n(count(RETAINS, o, n), n);
}
INTERCEPT(void, swift_nonatomic_release, void *o) { __real_swift_nonatomic_release(count(RELEASES, o, 1)); }
INTERCEPT(void, swift_nonatomic_release_n, void *o, uint32_t n) {
  __real_swift_nonatomic_release_n(count(RELEASES, o, n), n);
}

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
HOOK(void *, swift_allocObject, void *type, size_t size, size_t mask) {
  return is_overheard(), born(__real_swift_allocObject(type, size, mask));
}

#ifndef LINKAGE_DYNAMIC
// These two allocate and release within the runtime's own object file, where --wrap cannot see.
struct box {
  void *object;
  char *value;
};
SWIFT struct box __real_swift_allocBox(void *), __real_swift_makeBoxUnique(void **, void *, size_t);
_Bool swift_isUniquelyReferenced_nonNull_native(void *);

SWIFT struct box __wrap_swift_allocBox(void *type) {
  struct box box = __real_swift_allocBox(type);
  return born(box.object), box;
}

SWIFT struct box __wrap_swift_makeBoxUnique(void **slot, void *type, size_t mask) {
  char *shared = *slot;
  if (swift_isUniquelyReferenced_nonNull_native(shared)) return __real_swift_makeBoxUnique(slot, type, mask);
  struct box own = __wrap_swift_allocBox(type);
  witnesses_of(type)->copy(own.value, shared + ((sizeof(struct object) + mask) & ~mask), type);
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

#define LOAD(name) \
  INTERCEPT(void *, name, void *reference) { return loaded(__real_##name(reference)); }
#define BEFORE(counter, name) \
  INTERCEPT(void, name, void *o) { __real_##name(count(counter, o, 1)); }
LOAD(swift_weakLoadStrong)
LOAD(swift_weakTakeStrong)
LOAD(swift_unownedRetainStrong)
LOAD(swift_nonatomic_unownedRetainStrong)
BEFORE(RETAINS, swift_unownedRetainStrongAndRelease)
BEFORE(RETAINS, swift_nonatomic_unownedRetainStrongAndRelease)

#ifdef __APPLE__
// A reference of a protocol's type may be to an Objective-C object, which is none of ours.
#define LOAD_UNKNOWN(name)                                        \
  INTERCEPT(void *, swift_unknownObject##name, void *reference) { \
    void *object = __real_swift_unknownObject##name(reference);   \
    uint8_t *state = state_of(object);                            \
    return state && *state & OBJECT ? loaded(object) : object;    \
  }
LOAD_UNKNOWN(WeakLoadStrong)
LOAD_UNKNOWN(WeakTakeStrong)
LOAD_UNKNOWN(UnownedLoadStrong)
LOAD_UNKNOWN(UnownedTakeStrong)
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

// The C library's functions are intercepted as its allocator is, so that shared libraries' calls are seen too.
#ifdef LINKAGE_STATIC_ALL
#define LIBC INTERCEPT
#define REAL_LIBC(name) __real_##name
#else
#define LIBC REPLACE
// A library's initializer can make the call before any constructor here has run.
#define REAL_LIBC(name) (__real_##name ?: (find_##name(), __real_##name))
#endif

#include "heap-threads.h"

#ifdef __APPLE__
// Apple's linker wants even a weak symbol to exist. A look-up can allocate, so it comes before main.
static SWIFT void *(*swift_task_getCurrent)(void);
__attribute__((constructor)) static void find_current_task(void) {
  swift_task_getCurrent = dlsym(RTLD_DEFAULT, "swift_task_getCurrent");
}
#else
__attribute__((weak)) SWIFT void *swift_task_getCurrent(void);
#endif

void *swiftmark_current_task(void) { return swift_task_getCurrent ? swift_task_getCurrent() : NULL; }

// An async main ends by a call of exit that the compiler adds, where no local of the program's is left.
static int is_end_of_async_main(void) {
#if PROGRAM_NAMES_EXIT
  return 0;
#else
  return swiftmark_current_task() != NULL;
#endif
}

LIBC(void, exit, int status) {
  call_below_registers(REAL_LIBC(exit), status, is_end_of_async_main() ? NULL : own_stack_top());
  __builtin_trap();
}

enum { QUIET_MICROSECONDS = 2000, BRIEF_MICROSECONDS = 50, LONG_WAITS = 8, QUIET_TRIES = 50, BALANCE_TRIES = 3 };

// Returns whether the other threads have stopped adding to the books.
static int await_quiet(int microseconds) {
  int64_t before[SUMS];
  int busy = !ONE_THREAD && may_have_other_threads();
  for (int tries = 0; busy && tries < QUIET_TRIES; tries++) {
    copy_sums(before);
    usleep(microseconds);
    busy = memcmp(before, counters, sizeof counters) != 0;
  }
  return !busy;
}

// Work that other threads have begun belongs to the operations so far. A block that pauses often waits less for it.
static void let_other_threads_finish(void) {
  static int waits, areNeverQuiet;
  if (!areNeverQuiet) areNeverQuiet = !await_quiet(waits++ < LONG_WAITS ? QUIET_MICROSECONDS : BRIEF_MICROSECONDS);
}

static void pause_other_threads(void) {
  // A block's reading follows its pause, which has waited already.
  int isQuiet = (hasBlockBegun && !swiftmark_is_counting) || await_quiet(QUIET_MICROSECONDS);
  scanningThread = OWN_THREAD;
  pausing = scanning = 1;
  if (!isQuiet) usleep(QUIET_MICROSECONDS);
}

static void resume_other_threads(void) { pausing = 0; }

static int64_t unseen_references(const int64_t *copy) { return copy[HELD] - references_by(copy); }

// The copy already has the sums from before the scan, which allocates too.
static void take_stock(int64_t *copy) {
  for (int tries = 1;; tries++) {
    memcpy(copy, counters, NOOPS * sizeof *counters);
    swiftmark_survey_heap(copy);
    if (ONE_THREAD || !unseen_references(copy) || tries == BALANCE_TRIES) break;
    // A thread may have lost its processor between an operation and its entry in the books.
    usleep(tries * 2 * QUIET_MICROSECONDS);
  }
  if (swiftmark_report_sites) swiftmark_report_sites();
  leave_out_unmeasured(copy);
#ifdef LINKAGE_DYNAMIC
  // A shared runtime calls its own functions directly, so Mirror's loads of weak and unowned fields
  // pass us by. Each leaves a reference that the objects hold and our books lack.
  if (unseen_references(copy) > 0) copy[RETAINS] += unseen_references(copy);
#endif
}

static void scan_frames(scanner *scan) { scan_exiting_frames(scan), scan_other_threads(scan); }

static int64_t *reading;

// Reading another thread cuts its waits short, so only the last reading does it. What the others hold at the first is
// then excused.
static void take_reading(int isLast) {
  int isFirst = !hasBlockBegun;
  pause_other_threads();
  if (isFirst) begin_block();
  copy_sums(reading);
  if (isFirst) {
    swiftmark_mark_reachable(&(struct frames){scan_frames, .ranTheOperations = 1, .goOn = 1});
    swiftmark_excuse_losses();
  } else if (isLast) {
    int missesThread = !capture_other_threads();
    swiftmark_mark_reachable(&(struct frames){scan_frames, .mayHaveLostLocals = !KEEPS_LOCALS_IN_MEMORY,
                                              .missesThread = missesThread, .ranTheOperations = 1});
  }
  take_stock(reading);
  if (!isLast) scanning = 0, resume_other_threads();
}

void swiftmark_read_counters(int64_t *copy) { reading = copy, call_below_registers(take_reading, 0, own_stack_top()); }

void swiftmark_read_last_counters(int64_t *copy) {
  reading = copy, call_below_registers(take_reading, 1, own_stack_top());
}

#ifdef __wasm__
#define getpid() 1
#endif
static int process;

// Once, and not in a child that the program forked.
void swiftmark_report_counts(void) {
  if (getpid() != process) return;
  process = 0;
  int64_t record[COUNTERS + 1] = {0};
  pause_other_threads();
  copy_sums(record + 1);
  int64_t peakBeforeScan = peak_so_far();
  if (swiftmark_end_trace) swiftmark_end_trace();
  int missesThread = !capture_other_threads();
  swiftmark_mark_reachable(
      &(struct frames){scan_frames, .mayHaveLostLocals = exitingTop != NULL, .missesThread = missesThread});
  take_stock(record + 1);
  record[1 + PEAK_BYTES] = peakBeforeScan;
  swiftmark_record("counts", record, COUNTERS + 1, "");
  // A rehearsal gives up a closure's weak and unowned references, so after one nothing may be freed.
  if (HAS_OBJECTIVE_C) scanning = 0;
  resume_other_threads();
}

int REAL_MAIN(int, char **);

int WRAP_MAIN(int argc, char **argv) {
#ifdef LINKAGE_DYNAMIC
  // Newer runtimes call the hooks only while this is set; older ones lack it.
  _Bool *hooksEnabled =
      dlsym(RTLD_DEFAULT, "_swift_enableSwizzlingOfAllocationAndRefCountingFunctions_forInstrumentsOnly");
  if (hooksEnabled) *hooksEnabled = 1;
#endif
  process = getpid();
  atexit(swiftmark_report_counts);
  open_books();
  return run_main(REAL_MAIN, argc, argv);
}
