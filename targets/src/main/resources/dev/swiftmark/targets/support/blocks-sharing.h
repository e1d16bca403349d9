// The part of blocks.c that lets many blocks share one set-up. At each block that is asked for, the process forks and
// waits: the copy measures the block and ends, so no block sees what another did. Each copy's records end with
//   served ID NANOSECONDS
// Wherever a copy would not be as good as a process of its own, the process ends, and the harness starts the rest
// alone.
#pragma once

// Apple's frameworks do not survive a fork, and Wasm and the boards have none.
#ifndef __linux__

enum { isCopy = 0 };
static int64_t time_to_share(void) { return 0; }
static void serve_in_a_copy(int64_t block) { (void)block, swiftmark_exit(); }
static void note_page_faults(void) {}
static int had_to_own_memory(void) { return 0; }
static void finish_copy(void) {}

#else
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static int isCopy;
static int64_t programBegan;

__attribute__((constructor)) static void note_beginning(void) { programBegan = swiftmark_clock(); }

// Returns how long the program has run, which is what sharing would save the block that begins now.
static int64_t time_to_share(void) { return swiftmark_clock() - programBegan; }

// Returns whether `visit` held for each mapping that can be written. It allocates nothing.
static int all_writable_mappings(int (*visit)(char *start, char *end, int isShared)) {
  int maps = open("/proc/self/maps", O_RDONLY | O_CLOEXEC), held = maps >= 0;
  char bytes[1024], line[48];
  size_t length = 0;
  for (ssize_t count; held && (count = read(maps, bytes, sizeof bytes)) > 0;) {
    for (char *next = bytes; held && next < bytes + count; next++) {
      if (length < sizeof line - 1) line[length++] = *next;
      if (*next != '\n') continue;
      line[length] = 0, length = 0;
      // A line begins as in "7f00-7f80 rw-p".
      char *rest, *start = (char *)strtoul(line, &rest, 16), *end = (char *)strtoul(rest + 1, &rest, 16);
      if (rest[1] == 'r' && rest[2] == 'w') held = visit(start, end, rest[4] == 's');
    }
  }
  close(maps);
  return held;
}

static int is_private(char *start, char *end, int isShared) { return (void)start, (void)end, !isShared; }

// A copy shares the place in each open file with its parent, which therefore keeps them all and puts them back.
enum { DESCRIPTORS = 256 };
static off_t places[DESCRIPTORS];

static int is_the_programs(int file) { return file != STDOUT_FILENO && file != STDERR_FILENO && file != RECORD_FD; }

// Returns whether the program has only plain files open. What went through a pipe or a socket cannot be put back.
static int keep_places(void) {
  for (int file = 0; file < DESCRIPTORS; file++) {
    places[file] = is_the_programs(file) ? lseek(file, 0, SEEK_CUR) : -1;
    if (places[file] < 0 && is_the_programs(file) && errno != EBADF) return 0;
  }
  return 1;
}

static void put_places_back(void) {
  for (int file = 0; file < DESCRIPTORS; file++)
    if (places[file] >= 0) lseek(file, places[file], SEEK_SET);
}

// The sum changes when any of the open files does.
static uint64_t stamp_of_open_files(void) {
  uint64_t sum = 0;
  struct stat about;
  for (int file = 0; file < DESCRIPTORS; file++)
    if (places[file] >= 0 && fstat(file, &about) == 0 && S_ISREG(about.st_mode))
      sum += about.st_size + about.st_ctim.tv_sec * 1000000000ull + about.st_ctim.tv_nsec;
  return sum;
}

// A copy has only the thread that forked it. The folder of threads has two links more than it has threads.
static int can_be_copied(void) {
  struct stat threads;
  return stat("/proc/self/task", &threads) == 0 && threads.st_nlink == 3 && keep_places() &&
         all_writable_mappings(is_private);
}

static int find_task(int64_t block, struct task *found) {
  for (const char *text = strchr(swiftmark_task(), ','); text && *text;) {
    text = parse_task(text + 1, found);
    if (found->block == block) return 1;
  }
  return 0;
}

static int tasks_in(const char *text) {
  int tasks = 0;
  for (; *text; text++) tasks += *text == ',';
  return tasks;
}

// The copy holds the other end of the pipe, which closes when it ends.
static int ends_in_time(int lifeline) {
  int ready;
  do ready = poll(&(struct pollfd){lifeline, POLLIN, 0}, 1, task.timeoutMilliseconds);
  while (ready < 0 && errno == EINTR);
  return ready > 0;
}

// In the copy, it returns with the block's own task in place of the shared one.
static void serve_in_a_copy(int64_t block) {
  static int served, hung;
  struct task own;
  if (!find_task(block, &own)) return;
  int lifeline[2];
  if (!can_be_copied() || pipe2(lifeline, O_CLOEXEC)) swiftmark_exit();
  uint64_t stamp = stamp_of_open_files();
  int64_t began = swiftmark_clock();
  pid_t copy = fork();
  if (copy < 0) swiftmark_exit();
  if (copy == 0) {
    setpgid(0, 0);
    task = own, isCopy = 1;
    return;
  }
  close(lifeline[1]);
  hung += !ends_in_time(lifeline[0]);
  close(lifeline[0]);
  // Neither a copy that hangs nor what it has started may run beside the next one.
  kill(-copy, SIGKILL), kill(copy, SIGKILL);
  struct rusage usage;
  if (wait4(copy, NULL, 0, &usage) != copy) swiftmark_exit();
  swiftmark_record("served", (int64_t[]){block, swiftmark_clock() - began}, 2, "");
  // The next block would find the files as this one left them, and not as the set-up did.
  // Valgrind writes files of its own, so there the harness looks at what the block called.
  if ((usage.ru_oublock && !swiftmark_end_batch) || stamp != stamp_of_open_files())
    swiftmark_record("wrote", &block, 1, ""), swiftmark_exit();
  if (++served == tasks_in(swiftmark_task())) swiftmark_exit();
  // Where the first copies all hang, the fork is the likely cause, and each further one would cost a timeout.
  if (hung == served && hung > 1) swiftmark_exit();
  put_places_back();
}

static long page_faults(int who) {
  struct rusage usage = {0};
  getrusage(who, &usage);
  return usage.ru_minflt;
}

static long faultsBeforeBatch;

static void note_page_faults(void) {
  if (isCopy) faultsBeforeBatch = page_faults(RUSAGE_SELF);
}

// It changes nothing, even where another thread writes too. The compiler would turn an atomic addition of 0 into a
// load.
static void rewrite(volatile char *byte) {
  char seen = *byte;
  __atomic_compare_exchange_n(byte, &seen, seen, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

// Writes to each page that is in memory.
static int own_pages(char *start, char *end, int isShared) {
  unsigned char isResident[4096];
  size_t page = getpagesize(), stride = sizeof isResident * page;
  for (char *part = start; !isShared && part < end; part += stride) {
    size_t length = (size_t)(end - part) < stride ? (size_t)(end - part) : stride;
    if (mincore(part, length, isResident)) break;
    for (size_t i = 0; i < length / page; i++)
      if (isResident[i] & 1) rewrite(part + i * page);
  }
  return 1;
}

// A copy's first write to a page of the set-up's is a fault that the program itself would not have. Where the warm-up
// has not seen the last of those, the copy takes them all now. Returns whether it did, and so must warm up again.
static int had_to_own_memory(void) {
  static int ownsIt;
  if (!isCopy || ownsIt || page_faults(RUSAGE_SELF) == faultsBeforeBatch) return 0;
  all_writable_mappings(own_pages);
  return ownsIt = 1;
}

// This record also says that the copy got to its end. Every thread and child faults in a page of its own, which this
// thread's count lacks.
static void finish_copy(void) {
  if (!isCopy) return;
  page_faults(RUSAGE_THREAD);
  int64_t isAlone = page_faults(RUSAGE_THREAD) == page_faults(RUSAGE_SELF) && !page_faults(RUSAGE_CHILDREN);
  swiftmark_record("alone", &isAlone, 1, "");
}

#endif
