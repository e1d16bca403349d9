// The books that both counters keep. They are always complete, so that they balance against the heap. What a
// benchmark block does outside its measured work is summed apart, and taken off when they are read.
#pragma once
#include "heap.h"

// Supplied by each counter. The first returns the new sum.
static int64_t add(int64_t *sum, int64_t amount);
static void let_other_threads_finish(void);

// The counters before LEAKS are sums, and the others are found when the books are read.
enum { SUMS = LEAKS };

int swiftmark_is_counting;
static int64_t counters[SUMS], atPause[SUMS], unmeasured[SUMS], freedBytes;
static enum origin newBlocks = EXCUSED;
static int hasBlockBegun, anyUnmeasuredObject;

// These are levels of bytes in use. The peak is the most that `highest` has stood above `ground`.
static int64_t ground, highest, levelAtPause, peak;

static int64_t level(void) { return counters[BYTES] - freedBytes; }

static void book_allocation(void *block, size_t size, enum origin origin) {
  note_block(block, size, origin);
  add(&counters[MALLOCS], 1);
  int64_t inUse = add(&counters[BYTES], size) - freedBytes;
  if (inUse > highest) RAISE(highest, inUse);
  if (origin == UNMEASURED) *tally_of(block) = 0;
  if (swiftmark_charge_block) swiftmark_charge_block(block, size);
}

static void book_free(void *block) {
  add(&freedBytes, asked_size(block));
  if (swiftmark_charge_free) swiftmark_charge_free(block, asked_size(block));
}

static void book_noops(uint32_t times) {
  add(&counters[NOOPS], times);
  if (swiftmark_charge) swiftmark_charge(NOOPS, times);
}

// Between scans, the tally of an object from set-up is the references that measured work has added to it.
__attribute__((noinline)) static void book_use_of_set_up(int counter, void *object, uint32_t times) {
  if (counter != ALLOCATIONS && origin_of(object) == UNMEASURED)
    ADD(*tally_of(object), counter == RETAINS ? times : -times);
}

static void book(int counter, void *object, uint32_t times) {
  add(&counters[counter], times);
  if (hasBlockBegun) {
    if (!swiftmark_is_counting) anyUnmeasuredObject |= counter == ALLOCATIONS;
    else if (anyUnmeasuredObject) book_use_of_set_up(counter, object, times);
  }
  if (swiftmark_charge) swiftmark_charge(counter, times);
}

// What the loader and the C library allocated differs with the linkage and with the program's path.
static void open_books(void) {
  counters[MALLOCS] = counters[BYTES] = freedBytes = highest = 0;
  newBlocks = MEASURED, swiftmark_is_counting = 1;
}

static int64_t peak_so_far(void) { return swiftmark_is_counting && highest - ground > peak ? highest - ground : peak; }

static void pause_books(void) {
  peak = peak_so_far(), levelAtPause = level();
  for (int counter = 0; counter < SUMS; counter++) atPause[counter] = counters[counter];
  newBlocks = UNMEASURED, swiftmark_is_counting = 0;
}

static void resume_books(void) {
  for (int counter = 0; counter < SUMS; counter++) unmeasured[counter] += counters[counter] - atPause[counter];
  highest = level(), ground += highest - levelAtPause;
  newBlocks = MEASURED, swiftmark_is_counting = 1;
}

void swiftmark_measuring(int isOn) {
  if (!hasBlockBegun || isOn == swiftmark_is_counting) return;
  let_other_threads_finish();
  isOn ? resume_books() : pause_books();
}

void swiftmark_begin_operation(void) {
  if (swiftmark_trace_operation) swiftmark_trace_operation();
  peak = peak_so_far();
  ground = highest = levelAtPause = level();
}

// The first reading that a benchmark block takes is its start.
static void begin_block(void) {
  pause_books();
  hasBlockBegun = 1, peak = 0, ground = levelAtPause;
}

static int64_t references_by(const int64_t *sums) { return sums[ALLOCATIONS] + sums[RETAINS] - sums[RELEASES]; }

static void copy_sums(int64_t *copy) {
  for (int counter = 0; counter < SUMS; counter++) copy[counter] = counters[counter];
}

static void leave_out_unmeasured(int64_t *copy) {
  int64_t outside[SUMS];
  for (int counter = 0; counter < SUMS; counter++) {
    outside[counter] = unmeasured[counter] + (swiftmark_is_counting ? 0 : copy[counter] - atPause[counter]);
    copy[counter] -= outside[counter];
  }
  copy[HELD] -= references_by(outside);
  copy[PEAK_BYTES] = peak_so_far();
}
