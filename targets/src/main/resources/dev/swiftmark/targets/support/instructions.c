// Marks what Valgrind is to count: a program from main to exit, or the measured work of a block.
// SWIFTMARK_VALGRIND holds a letter, the milliseconds that a block's warm-up may take or 0, a space, and the folder of
// Valgrind's files. The letters are:
//   p  a program under Cachegrind
//   g  a program under Callgrind, which also keeps the call graph
//   b  a block under Callgrind
// The harness leaves out __wrap_main and every function whose name begins with swiftmark_. So whatever runs
// here while Valgrind counts has such a name, and calls no other function.
#define _GNU_SOURCE
#include <alloca.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "instructions-cpu.h"
#include "support.h"

#ifdef __GLIBC__
#include <gnu/libc-version.h>
#endif

// These are Callgrind's client requests.
enum { DUMP = 'C' << 24 | 'T' << 16, ZERO, TOGGLE_COLLECTION };

enum { SPIN_TURNS = 50000, ALIGNMENT = 1 << 16, LARGEST_CACHED_CHUNK = 1040 };

static char mode;
static long patience;
static char *output;

#include "instructions-blocks.h"

int REAL_MAIN(int, char **);

static int by_text(const void *first, const void *second) { return strcmp(*(char **)first, *(char **)second); }

static int is_named(const char *entry, const char *name) { return strncmp(entry, name, strlen(name)) == 0; }

// What the C library's string functions execute depends on where in a page a string begins.
static char *in_a_page_of_its_own(const char *text) {
  char *copy = mmap(NULL, strlen(text) + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return copy == MAP_FAILED ? (char *)text : strcpy(copy, text);
}

// Each getenv walks the whole environment, so that must be of one length and order everywhere.
static void settle_environment(void) {
  size_t count = 0;
  while (environ[count]) count++;
  char **kept = mmap(NULL, (count + 3) * sizeof *kept, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (kept == MAP_FAILED) return;
  size_t length = 0;
  // In a container it is there for Valgrind alone.
  if (strcmp(getenv("TMPDIR") ?: "", output) == 0) unsetenv("TMPDIR");
  for (char **entry = environ; *entry; entry++) {
    int isOurs = is_named(*entry, "SWIFTMARK_VALGRIND=") || is_named(*entry, "VALGRIND_") ||
                 is_named(*entry, "LD_BIND_NOW=") || (is_named(*entry, "LD_PRELOAD=") && strstr(*entry, "vgpreload"));
    if (!isOurs) kept[length++] = *entry;
  }
  if (!getenv("HOME")) kept[length++] = "HOME_IS_UNSET=";
  if (!getenv("TMPDIR")) kept[length++] = "TMPDIR_IS_UNSET=";
  qsort(kept, length, sizeof *kept, by_text);
  for (size_t i = 0; i < length; i++) kept[i] = in_a_page_of_its_own(kept[i]);
  environ = kept;
}

// The runtime has already found this array, so its entries are replaced in place.
static void settle_arguments(char **arguments) {
  const char *slash = strrchr(arguments[0], '/');
  if (slash) arguments[0] = (char *)slash + 1;
  for (; *arguments; arguments++) *arguments = in_a_page_of_its_own(*arguments);
}

// Start-up has allocated and freed copies of paths. What it left free is used up, and the heap goes on from a
// round address, so that the lengths of those paths decide nothing that malloc does later.
static void settle_heap(void) {
#ifdef __GLIBC__
  static void *volatile taken;
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
  for (size_t size = LARGEST_CACHED_CHUNK - 8; size > 8; size -= 16)
    for (int i = 0; i < 16; i++) taken = malloc(size);
  for (struct mallinfo heap; heap = mallinfo(), heap.fordblks > heap.keepcost;) taken = malloc(1);
  do taken = malloc(1);
  while (-(uintptr_t)taken % ALIGNMENT > 4096 || -(uintptr_t)taken % ALIGNMENT < 128);
  taken = malloc(-(uintptr_t)taken % ALIGNMENT - 40);
  malloc_trim(0);
#endif
}

// Valgrind 3.19 writes to the mask, and crashes on Dispatch's, which is a constant. Every async main comes here.
__attribute__((weak)) int sigsuspend(const sigset_t *mask) {
  sigset_t writable = *mask;
  return syscall(SYS_rt_sigsuspend, &writable, sizeof(uint64_t));
}

static void report_library(void) {
#ifdef __GLIBC__
  char name[64] = "glibc ";
  strncat(name, gnu_get_libc_version(), 32);
#else
  const char *name = "musl";
#endif
  swiftmark_record("valgrind", (int64_t[]){getpid(), SPIN_INSTRUCTIONS(SPIN_TURNS)}, 2, name);
}

// The record is sent as soon as the child is known, which is within the count. So it is sent without the C library.
__attribute__((noinline, no_builtin)) static void swiftmark_report_child(long child) {
  static char line[] = RECORD_PREFIX "before-main 00000000\t\n";
  for (char *digit = line + sizeof line - 4; child > 0; child >>= 4) *digit-- = "0123456789abcdef"[child & 15];
  system_call(SYS_write, RECORD_FD, (long)line, sizeof line - 1);
}

// Cachegrind counts from a process's first instruction. A child that ends at once writes the count so far.
__attribute__((always_inline)) static inline void leave_count_so_far(void) {
  long child = system_call(SYS_clone, SIGCHLD, 0, 0);
  if (child == 0) system_call(SYS_exit_group, 0, 0, 0);
  system_call(SYS_wait4, child, 0, 0);
  swiftmark_report_child(child);
}

__attribute__((noinline, disable_tail_calls)) static int swiftmark_count_main(int argc, char **argv) {
  if (mode == 'p') leave_count_so_far();
  else client_request(ZERO);
  if (mode != 'b') swiftmark_spin(SPIN_TURNS);
  return REAL_MAIN(argc, argv);
}

int WRAP_MAIN(int argc, char **argv) {
  const char *order = getenv("SWIFTMARK_VALGRIND");
  if (!order) return REAL_MAIN(argc, argv);
  mode = *order;
  patience = strtol(order + 1, &output, 10);
  output++;
  report_library();
  settle_arguments(argv);
  settle_environment();
  settle_heap();
  // The environment lies above the stack, and would shift every local variable.
  char *volatile gap = alloca((uintptr_t)__builtin_frame_address(0) % ALIGNMENT);
  (void)gap;
  return swiftmark_count_main(argc, argv);
}
