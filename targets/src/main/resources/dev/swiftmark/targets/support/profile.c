// For the profiled build: samples the stack of each thread that is running, from main to exit or during the measured
// work of a block. SampledRun.java reads the report.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support.h"

// The samples
//
// Each is its depth, the nanoseconds that it stands for, and its addresses from the innermost. There is room for as
// many as a run can report. Whenever a sixteenth of that fills, the interval doubles, so that a long run is sampled to
// its end.

enum { ROOM = 1 << 19, DOUBLINGS = 16, FIRST_INTERVAL = 125000, MOST_FRAMES = 200 };

static uint64_t *samples;
static int isMeasuring, threadsSampled;
static int64_t timeWaited;

#define LOAD(variable) __atomic_load_n(&(variable), __ATOMIC_ACQUIRE)
#define STORE(variable, value) __atomic_store_n(&(variable), value, __ATOMIC_RELEASE)
#define INCREASE(variable, amount) __atomic_fetch_add(&(variable), amount, __ATOMIC_RELAXED)

void swiftmark_measuring(int isOn) { STORE(isMeasuring, isOn); }

#if defined(__x86_64__) || defined(__aarch64__)
#define CAN_SAMPLE

static uint64_t used;

static int64_t current_interval(void) {
  uint64_t doublings = LOAD(used)
  / (ROOM / DOUBLINGS);
  return (int64_t)FIRST_INTERVAL << (doublings < DOUBLINGS ? doublings : DOUBLINGS);
}

// Intervals vary, since a fixed one could keep step with a loop of the program's.
static int64_t random_below(int64_t limit) { return (swiftmark_clock() * 0x9e3779b97f4a7c15 >> 24) % limit; }

static void add_sample(const uint64_t *addresses, int depth, int64_t nanoseconds) {
  uint64_t at = INCREASE(used, depth + 2);
  if (at + depth + 2 > ROOM) return;
  samples[at + 1] = nanoseconds;
  for (int i = 0; i < depth; i++) samples[at + 2 + i] = addresses[i];
  // The depth says that the sample is whole.
  STORE(samples[at], depth);
}

// Swift marks the frame pointer of an asynchronous function in its high bits, and Arm signs return addresses there.
static uint64_t untagged(uint64_t pointer) { return pointer & 0xffffffffffff; }
#endif

// Each system's header supplies start_sampling, obstacle, report_objects and name_of.
#ifndef CAN_SAMPLE
static void start_sampling(void *stackTop) { (void)stackTop; }
static const char *obstacle(void) { return "Stacks are sampled on x86_64 and arm64 alone."; }
static void report_objects(void) {}
static const char *name_of(uint64_t address) { return (void)address, NULL; }
#elif defined(__APPLE__)
#include "profile-darwin.h"
#else
#include "profile-linux.h"
#endif

// The report

// The harness cannot read the libraries of a device or a container, nor those of macOS.
static void report_name(uint64_t address) {
  enum { SLOTS = 1 << 13, MOST_NAMES = 3000 };
  static uint64_t seen[SLOTS];
  static int names;
  uint64_t *slot = &seen[address % (SLOTS - 1)];
  if (*slot == address || names == MOST_NAMES) return;
  *slot = address;
  const char *name = name_of(address);
  if (name) names++, swiftmark_record("symbol", (int64_t[]){address}, 1, name);
}

static pid_t profiledProcess;

static void swiftmark_report_profile(void) {
  enum { NUMBERS_IN_A_RECORD = 32 };
  // A child of the program inherits the samples, and the handler that reports them at exit.
  if (getpid() != profiledProcess) return;
  profiledProcess = 0;
  swiftmark_measuring(0);
  const char *reason = samples ? obstacle() : "There was no memory for its samples.";
  if (reason) return swiftmark_record("unsampled", 0, 0, reason);
  uint64_t end = 0;
  for (uint64_t depth; end < ROOM && (depth = LOAD(samples[end])); end += depth + 2)
    for (uint64_t i = 0; i < depth; i++) report_name(samples[end + 2 + i]);
  report_objects();
  for (uint64_t at = 0; at < end; at += NUMBERS_IN_A_RECORD)
    swiftmark_record("stacks", (int64_t *)samples + at, end - at < NUMBERS_IN_A_RECORD ? end - at : NUMBERS_IN_A_RECORD,
                     "");
  swiftmark_record(
      "profiled",
      (int64_t[]) {
        end, LOAD(threadsSampled)
        , LOAD(timeWaited)
      },
      3, "");
}

// The platform layer is compiled with this name for its swiftmark_exit, by which a block ends.
_Noreturn void swiftmark_exit_at_once(void);

void swiftmark_exit(void) {
  swiftmark_report_profile();
  swiftmark_exit_at_once();
}

int REAL_MAIN(int, char **);

__attribute__((disable_tail_calls)) int WRAP_MAIN(int argc, char **argv) {
  const char *task = swiftmark_task();
  void *memory = mmap(NULL, ROOM * sizeof *samples, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  profiledProcess = getpid();
  atexit(swiftmark_report_profile);
  if (memory != MAP_FAILED) samples = memory, start_sampling(__builtin_frame_address(0));
  swiftmark_measuring(!task || *task != 't');
  return REAL_MAIN(argc, argv);
}
