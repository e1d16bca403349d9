// The part of blocks.c that watches the machine while a block is timed. It adds to each batch's record
//   WAITED PREEMPTIONS SLEEPS PACE
// None of these is derived from the block's own times, so a slow operation cannot pass for a slow machine.
#pragma once

#ifndef __linux__

enum { MACHINE_NUMBERS = 0 };
static void note_end_of_stretch(int64_t began, int64_t ended) { (void)began, (void)ended; }
static uint64_t begin_stretch(void) { return swiftmark_clock(); }
static void watch_next_batch(void) {}
static void report_machine(int64_t *numbers) { (void)numbers; }

#else
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MACHINE_NUMBERS = 4 };

// A shorter stretch or pause cannot hold another process's turn, and a system call would disturb it.
enum { LONG_NANOSECONDS = 200000 };

// `waited` is the time in which this thread was ready to run while its CPU ran something else.
static struct scheduling {
  int64_t waited, preemptions, sleeps;
} ofThread = {-1, -1, -1}, ofBatch;

static int64_t stretchEnded, paceBefore;

// Returns -1 if the kernel does not say.
static int64_t total_wait(void) {
  char text[64] = {0}, *rest;
  int file = open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC);
  if (file < 0) return -1;
  ssize_t length = read(file, text, sizeof text - 1);
  close(file);
  // The time on the CPU comes first.
  return length > 0 ? strtoll(text, &rest, 10), strtoll(rest, NULL, 10) : -1;
}

// Returns what has happened since the last call. The file is read only after a switch, which has emptied the caches
// anyway.
static struct scheduling scheduling_since(void) {
  int error = errno;
  struct rusage usage = {0};
  getrusage(RUSAGE_THREAD, &usage);
  struct scheduling before = ofThread;
  ofThread.preemptions = usage.ru_nivcsw, ofThread.sleeps = usage.ru_nvcsw;
  if (ofThread.preemptions != before.preemptions || ofThread.sleeps != before.sleeps) ofThread.waited = total_wait();
  errno = error;
  return (struct scheduling){before.waited < 0 || ofThread.waited < 0 ? 0 : ofThread.waited - before.waited,
                             ofThread.preemptions - before.preemptions, ofThread.sleeps - before.sleeps};
}

static void note_end_of_stretch(int64_t began, int64_t ended) {
  stretchEnded = ended;
  if (ended - began < LONG_NANOSECONDS) return;
  struct scheduling since = scheduling_since();
  int64_t waited = since.waited;
  // A wait while the kernel was asked is no part of the stretch. Only a second answer is sure to hold it.
  if (swiftmark_clock() - ended >= LONG_NANOSECONDS)
    waited += scheduling_since().waited, waited -= swiftmark_clock() - ended;
  if (waited > 0 && waited < ended - began) ofBatch.waited += waited;
  ofBatch.preemptions += since.preemptions, ofBatch.sleeps += since.sleeps;
}

// Returns the clock. What happened in a long pause is dropped, since the pause is not measured.
static uint64_t begin_stretch(void) {
  int64_t now = swiftmark_clock();
  for (int tries = 3; tries && now - stretchEnded >= LONG_NANOSECONDS; tries--)
    stretchEnded = now, scheduling_since(), now = swiftmark_clock();
  return now;
}

// Returns the nanoseconds of some fixed work. Its six independent chains fill the core's arithmetic units, so it slows
// down when another guest shares the core, as well as when the clock rate falls.
__attribute__((noinline, aligned(64))) static int64_t pace(void) {
  enum { TRIALS = 3, TURNS = 8000 };
  int64_t least = INT64_MAX;
  for (int trial = 0; trial < TRIALS; trial++) {
    unsigned long a = 1, b = 2, c = 3, d = 4, e = 5, f = 6;
    int64_t began = swiftmark_clock();
#pragma clang loop unroll_count(8)
    for (unsigned long turn = 0; turn < TURNS; turn++) {
      a += turn, b ^= turn, c += turn, d ^= turn, e += turn, f ^= turn;
      __asm__ volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e), "+r"(f));
    }
    int64_t took = swiftmark_clock() - began;
    if (took < least) least = took;
  }
  return least;
}

static void watch_next_batch(void) {
  paceBefore = pace();
  scheduling_since();
  ofBatch = (struct scheduling){0};
}

static void report_machine(int64_t *numbers) {
  numbers[0] = ofBatch.waited, numbers[1] = ofBatch.preemptions, numbers[2] = ofBatch.sleeps;
  numbers[3] = (paceBefore + pace()) / 2;
}

#endif
