// Calls for the probe that Swift source cannot be relied on to produce.
#include "support.h"

#define SWIFT __attribute__((swiftcall))
#define FORMS(retain, release)                         \
  void *retain(void *), *retain##_n(void *, uint32_t); \
  void release(void *), release##_n(void *, uint32_t); \
  retain(object), retain##_n(object, 3), release##_n(object, 3), release(object)

// Eight retains and eight releases.
SWIFT void probe_atomic_forms(void *object) {
  FORMS(swift_retain, swift_release);
  FORMS(swift_bridgeObjectRetain, swift_bridgeObjectRelease);
}

void *malloc(size_t), *realloc(void *, size_t), free(void *);

// The compiler would leave out an allocation whose address nothing sees.
static void *seen(void *block) {
  __asm__ volatile("" : "+r"(block) : : "memory");
  return block;
}

// Loses 68 bytes, in more blocks than could be taken for a function's locals.
__attribute__((noinline)) static void lose_memory(size_t peak) {
  free(seen(realloc(seen(malloc(10)), peak)));
  for (int i = 0; i < 17; i++) seen(malloc(4));
}

__attribute__((noinline)) static void wipe_stack(void) {
  volatile uintptr_t words[64];
  for (size_t i = 0; i < sizeof words / sizeof *words; i++) words[i] = 0;
}

SWIFT void probe_lose_memory(size_t peak) { lose_memory(peak), wipe_stack(); }

#ifndef SWIFTMARK_EMBEDDED
SWIFT void probe_nonatomic_forms(void *object) {
  FORMS(swift_nonatomic_retain, swift_nonatomic_release);
  FORMS(swift_nonatomic_bridgeObjectRetain, swift_nonatomic_bridgeObjectRelease);
}

#include <stdlib.h>
#include <string.h>

// The volatile pointers keep the compiler from turning the call into one of malloc, or removing it.
SWIFT void probe_copied_string(void) {
  const char *volatile original = "1234";
  char *volatile copy = strdup(original);
  free(copy);
}

#endif

#if !defined(SWIFTMARK_EMBEDDED) && !defined(__wasm__)
#include <pthread.h>

static void *contend(void *object) {
  for (int i = 0; i < 125; i++) probe_atomic_forms(object);
  return NULL;
}

// Two thousand of each, from threads that have ended when this returns.
SWIFT void probe_threads(void *object) {
  pthread_t threads[2];
  for (int i = 0; i < 2; i++) pthread_create(&threads[i], NULL, contend, object);
  for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
}
#endif

#ifdef SWIFTMARK_BOARD
#include "board.h"

__attribute__((noinline)) static int64_t time_spin(uintptr_t turns) {
  uint64_t start = swiftmark_clock();
  spin(turns);
  return swiftmark_clock() - start;
}
#endif

// On a board, reports what a million more turns of a two-instruction loop cost.
SWIFT void probe_clock(void) {
#ifdef SWIFTMARK_BOARD
  int64_t few = time_spin(1), many = time_spin(1000001);
  swiftmark_record("spin", &(int64_t){many - few}, 1, "");
#endif
}
