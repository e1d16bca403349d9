// What the pieces that are linked into a measured program share.
#pragma once
#include <stddef.h>
#include <stdint.h>

// Supplied once per platform.
uint64_t swiftmark_clock(void);
const char *swiftmark_task(void);
void swiftmark_write(const char *bytes, size_t length);
_Noreturn void swiftmark_exit(void);
// The most bytes that the program has had at once. A board does without it.
int64_t swiftmark_peak_memory(void);

#ifdef __wasm__
#define REAL_MAIN __real___main_argc_argv
#define WRAP_MAIN __wrap___main_argc_argv
#elif defined(__APPLE__)
// Apple's linker cannot wrap a symbol, but it can be given another entry point.
#define REAL_MAIN main
#define WRAP_MAIN swiftmark_main
#else
#define REAL_MAIN __real_main
#define WRAP_MAIN __wrap_main
#endif

// Apple's other monotonic clocks give only microseconds.
#ifdef __APPLE__
#define STEADY_CLOCK CLOCK_UPTIME_RAW
#else
#define STEADY_CLOCK CLOCK_MONOTONIC
#endif

// The order of the numbers in a `counts` record. HELD is the sum of the live objects' reference counts.
// What is DOUBTED may or may not have leaked.
enum { ALLOCATIONS, RETAINS, RELEASES, NOOPS, MALLOCS, BYTES, LEAKS, LIVE, HELD };
enum { LEAKED_BYTES = HELD + 1, DOUBTED_OBJECTS, DOUBTED_BYTES, PEAK_BYTES, COUNTERS };

// The cause in a `fault` record.
enum { TRAP, HARD_FAULT, STACK_OVERFLOW, HEAP_FULL };

// Defined by the counted build alone.
__attribute__((weak)) void swiftmark_report_counts(void);
// A block takes its first reading before the set-up of its first measured operation, and subtracts that from later
// ones. Readings are taken while it is not measuring, and leave out all that happened then.
__attribute__((weak)) void swiftmark_read_counters(int64_t *counters);
// The same, but the program must then end. Only in this one do the figures of leaks mean anything.
__attribute__((weak)) void swiftmark_read_last_counters(int64_t *counters);
// PEAK_BYTES is measured from the level at the latest of these calls.
__attribute__((weak)) void swiftmark_begin_operation(void);

// Where it is defined, blocks.c calls it whenever a block's measured work begins (1), and ends or pauses (0).
// Warm-up, set-up, tear-down and `unmeasured` are outside. The calls alternate, and the first is with 1.
__attribute__((weak)) void swiftmark_measuring(int isOn);

// Defined by the build for Valgrind alone. The second takes the operations so far, and says whether to go on.
__attribute__((weak)) void swiftmark_begin_block(int64_t id);
__attribute__((weak)) int swiftmark_end_batch(int64_t operations);

// The sampler picks records out of a program's output by this prefix.
#define RECORD_PREFIX "\036swiftmark "
enum { RECORD_FD = 199, RECORD_LIMIT = 512 };

static inline char *swiftmark_append(char *end, const char *text) {
  while (*text) *end++ = *text++;
  return end;
}

// Sends `KIND NUMBER...<tab>TEXT` in one write, and allocates nothing that a counter would see.
static inline void swiftmark_record(const char *kind, const int64_t *numbers, int count, const char *text) {
  char line[RECORD_LIMIT];
  char *end = swiftmark_append(swiftmark_append(line, RECORD_PREFIX), kind);
  for (int i = 0; i < count; i++) {
    end = swiftmark_append(end, numbers[i] < 0 ? " -" : " ");
    uint64_t magnitude = numbers[i] < 0 ? -numbers[i] : numbers[i];
    // Hexadecimal needs no 64-bit division, which a small board would link a library for.
    for (int shift = 60; shift >= 0; shift -= 4)
      if (magnitude >> shift || !shift) *end++ = "0123456789abcdef"[magnitude >> shift & 15];
  }
  *end++ = '\t';
  for (; *text && end < line + sizeof line - 1; text++) *end++ = (unsigned char)*text < ' ' ? ' ' : *text;
  *end++ = '\n';
  swiftmark_write(line, end - line);
}
