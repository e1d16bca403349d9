// The part of instructions.c that counts a block. Callgrind writes a numbered file at each DUMP, and starts again
// from 0. The first file holds the set-up and the warm-up, and each batch ends with the record
//   counted-batch ID OPERATIONS PROCESS LAST_FILE
// After the last of those comes `counted ID`.
#pragma once
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <time.h>

extern char __libc_single_threaded __attribute__((weak));

static int64_t block, files, filesRead, counted, stretches, batchBegan;
static int isInBatch, hasThreads;

// The C library's clock would make every block look as if it read the time.
static int64_t read_clock(clockid_t clock) {
  struct timespec now;
  system_call(SYS_clock_gettime, clock, (long)&now, 0);
  return now.tv_sec * 1000000000ll + now.tv_nsec;
}

uint64_t __wrap_swiftmark_clock(void) { return read_clock(STEADY_CLOCK); }

// It is the harness that reads Valgrind's count.
void swiftmark_read_counters(int64_t *counters) { memset(counters, 0, COUNTERS * sizeof *counters); }

void swiftmark_read_last_counters(int64_t *counters) {
  swiftmark_read_counters(counters);
  swiftmark_record("counted", &block, 1, "");
}

static void give_up(int signal) {
  (void)signal;
  swiftmark_record("too-slow", &block, 1, "");
  swiftmark_exit();
}

static void give_up_after(long milliseconds) {
  struct itimerval limit = {.it_value = {milliseconds / 1000, milliseconds % 1000 * 1000}};
  if (patience) system_call(SYS_setitimer, ITIMER_PROF, (long)&limit, 0);
}

void swiftmark_begin_block(int64_t id) {
  block = id;
  if (patience) signal(SIGPROF, give_up);
  give_up_after(patience);
}

// The folder of threads has two links more than it has threads. Only glibc also knows of those that have ended.
static int has_had_threads(void) {
  struct stat threads;
  return (&__libc_single_threaded && !__libc_single_threaded) || stat("/proc/self/task", &threads) ||
         threads.st_nlink > 3;
}

__attribute__((always_inline)) static inline void dump(void) { files++, client_request(DUMP); }

// Callgrind can pause only the thread that asks. So with threads, each measured stretch has a file of its own.
void swiftmark_measuring(int isOn) {
  if (isOn && !isInBatch) {
    isInBatch = 1, stretches = 0, hasThreads = has_had_threads();
    batchBegan = read_clock(CLOCK_PROCESS_CPUTIME_ID);
    if (files) return client_request(ZERO);
    give_up_after(0);
    dump();
    filesRead = files;
    return swiftmark_spin(SPIN_TURNS);
  }
  stretches += isOn;
  if (!hasThreads) client_request(TOGGLE_COLLECTION);
  else if (isOn) client_request(ZERO);
  else dump();
}

// A file ends with its total.
static int64_t total_in(long process, int64_t file) {
  char path[4096], end[64] = "";
  snprintf(path, sizeof path, "%s/%ld.%ld", output, process, (long)file);
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  lseek(descriptor, 1 - (off_t)sizeof end, SEEK_END);
  const char *total = read(descriptor, end, sizeof end - 1) > 0 ? strstr(end, "totals:") : NULL;
  close(descriptor);
  return total ? atoll(total + strlen("totals:")) : 0;
}

// The count decides how many operations there are, so that neither the machine nor its load does. Only what is
// paused, and so has no count, is held to a time.
int swiftmark_end_batch(int64_t operations) {
  enum { MOST_OPERATIONS = 1000, MOST_INSTRUCTIONS = 30000000, MOST_FILES = 200 };
  const int64_t longestPauses = 3000000000;
  if (!hasThreads) dump(), client_request(TOGGLE_COLLECTION);
  isInBatch = 0;
  long process = system_call(SYS_getpid, 0, 0, 0);
  while (filesRead < files) counted += total_in(process, ++filesRead);
  swiftmark_record("counted-batch", (int64_t[]){block, operations, process, files}, 4, "");
  int mayPause = stretches > 0 || operations == 1;
  return operations < MOST_OPERATIONS && 10 * (counted - SPIN_INSTRUCTIONS(SPIN_TURNS)) <= MOST_INSTRUCTIONS &&
         10 * files <= MOST_FILES &&
         !(mayPause && 10 * (read_clock(CLOCK_PROCESS_CPUTIME_ID) - batchBegan) > longestPauses);
}
