// Counts ARC operations and heap allocations in an Embedded Swift program.
//
// There the runtime is compiled with the program and inlined into it, so --wrap would see nothing.
// The build renames the runtime's definitions in the IR, before LLVM optimizes. The calls that
// Swift's ARC passes leave then arrive here. The allocator is reached with --wrap.
#include <string.h>

#include "counter-books.h"
#include "heap-frames.h"

struct states swiftmark_heap;
// Set while leaks.c rehearses destructors.
static int rehearsing;

extern char __heap_base[];
void *__real_malloc(size_t);
void __real_free(void *);

static int64_t add(int64_t *sum, int64_t amount) { return *sum += amount; }
static void let_other_threads_finish(void) {}

static void *allocate(size_t alignment, size_t size) {
  if (!swiftmark_heap.states) {
    remember_globals();
    swiftmark_heap = (struct states){reserve(MEMORY_SIZE / GRANULE), (uintptr_t)__heap_base / GRANULE, 0};
  }
  if (alignment < GRANULE) alignment = GRANULE;
  char *allocation = __real_malloc(sizeof(struct header) + alignment + size);
  if (!allocation) return NULL;
  char *block = (char *)(((uintptr_t)allocation + sizeof(struct header) + alignment - 1) & -alignment);
  ((struct header *)block)[-1] = (struct header){.allocation = allocation};
  uintptr_t granule = (uintptr_t)block / GRANULE - swiftmark_heap.first;
  swiftmark_heap.states[granule] = BLOCK;
  if (granule >= swiftmark_heap.used) swiftmark_heap.used = granule + 1;
  book_allocation(block, size, newBlocks);
  // Zeroed, so that what the memory held before cannot hide a leak.
  return memset(block, 0, size);
}

// Returns whether the runtime should carry the operation out.
static int count(int counter, void *object, uint32_t times) {
  if (rehearsing) return swiftmark_overhear(counter, object, times), 0;
  uint8_t *state = state_of(object);
  // The runtime ignores an object that is in its deinit, as it does an immortal one.
  int isObject = state && *state & OBJECT && references_to(object);
  if (isObject) book(counter, object, times);
  else book_noops(times);
  return 1;
}

void __wrap_free(void *block) {
  if (rehearsing) return;
  uint8_t *state = state_of(block);
  // A box that was never filled gives up its first reference without a release.
  if (state && *state & OBJECT && references_to(block) == 1) count(RELEASES, block, 1);
  if (state) book_free(block), *state = 0;
  __real_free(state ? ((struct header *)block)[-1].allocation : block);
}

int __wrap_posix_memalign(void **result, size_t alignment, size_t size) {
  return !(*result = allocate(alignment, size));
}
void *__wrap_malloc(size_t size) { return allocate(0, size); }
void *__wrap_calloc(size_t count, size_t size) { return allocate(0, count * size); }
void *__wrap_realloc(void *old, size_t size) {
  // As elsewhere, the old block and the new are not in use at once.
  size_t before = old ? asked_size(old) : 0;
  freedBytes += before;
  void *block = allocate(0, size);
  freedBytes -= before;
  if (old && block) memcpy(block, old, size < before ? size : before), __wrap_free(old);
  return block;
}

// Weak, because a program holds only the functions that it calls.
#define RUNTIME(type, name, ...)                                 \
  __attribute__((weak)) type swiftmark_real_##name(__VA_ARGS__); \
  type swift_##name(__VA_ARGS__)
#define FAMILY(retain, release, mask)                                                                \
  RUNTIME(void *, retain, void *o) {                                                                 \
    return count(RETAINS, (void *)((uintptr_t)o & mask), 1) ? swiftmark_real_##retain(o) : o;        \
  }                                                                                                  \
  RUNTIME(void *, retain##_n, void *o, uint32_t n) {                                                 \
    return count(RETAINS, (void *)((uintptr_t)o & mask), n) ? swiftmark_real_##retain##_n(o, n) : o; \
  }                                                                                                  \
  RUNTIME(void, release, void *o) {                                                                  \
    if (count(RELEASES, (void *)((uintptr_t)o & mask), 1)) swiftmark_real_##release(o);              \
  }                                                                                                  \
  RUNTIME(void, release##_n, void *o, uint32_t n) {                                                  \
    if (count(RELEASES, (void *)((uintptr_t)o & mask), n)) swiftmark_real_##release##_n(o, n);       \
  }

FAMILY(retain, release, UINTPTR_MAX)
// Bit 63 stays: it marks a small or immortal string.
FAMILY(bridgeObjectRetain, bridgeObjectRelease, (sizeof(void *) == 8 ? (uintptr_t)0x8ffffffffffffff8 : UINTPTR_MAX))
FAMILY(nonatomic_retain, nonatomic_release, UINTPTR_MAX)

// An allocation counts once, even where one function of the runtime leaves it to another.
static void *born(void *object) {
  uint8_t *state = state_of(object);
  if (!(*state & OBJECT)) *state |= OBJECT, count(ALLOCATIONS, object, 1);
  return object;
}

RUNTIME(void *, allocObject, void *type, size_t size, size_t mask) {
  return born(swiftmark_real_allocObject(type, size, mask));
}
RUNTIME(void *, allocObjectTyped, void *type, size_t size, size_t mask, uint64_t id) {
  return born(swiftmark_real_allocObjectTyped(type, size, mask, id));
}

#include "counter-boxes.h"
#include "counter-weak.h"

// It is NULL once main has returned.
static char *mainTop;

static void scan_heap(struct frames frames) {
  rehearsing = 1;
  swiftmark_mark_reachable(&frames);
  rehearsing = 0;
}

static void take_stock(int64_t *copy) {
  copy_sums(copy);
  swiftmark_survey_heap(copy);
  if (swiftmark_report_sites) swiftmark_report_sites();
  leave_out_unmeasured(copy);
}

static void scan_within_block(int isLast) {
  scan_heap((struct frames){scan_exiting_frames, .mayHaveLostLocals = isLast && !KEEPS_LOCALS_IN_MEMORY,
                            .ranTheOperations = 1, .goOn = !isLast});
}

void swiftmark_read_counters(int64_t *copy) {
  if (!hasBlockBegun) call_below_registers(scan_within_block, 0, mainTop), begin_block(), swiftmark_excuse_losses();
  take_stock(copy);
}

void swiftmark_read_last_counters(int64_t *copy) {
  call_below_registers(scan_within_block, 1, mainTop);
  take_stock(copy);
}

void swiftmark_report_counts(void) {
  int64_t record[COUNTERS + 1] = {0};
  scan_heap((struct frames){scan_exiting_frames, .mayHaveLostLocals = exitingTop != NULL});
  take_stock(record + 1);
  swiftmark_record("counts", record, COUNTERS + 1, "");
}

void __real_exit(int);
void __wrap_exit(int status) { call_below_registers(__real_exit, status, mainTop); }

int REAL_MAIN(int, char **);

int WRAP_MAIN(int argc, char **argv) {
  open_books();
  mainTop = __builtin_frame_address(0);
  int status = REAL_MAIN(argc, argv);
  return mainTop = NULL, status;
}
