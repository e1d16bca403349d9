// Counts what a block asks of the system, and gives that as the first counter of a `counts` record.
// With COUNTS_SYSCALLS it is the system calls of all threads and children. Otherwise it is the times that a thread gave
// up its processor to wait. Counting a system call makes the thread wait, so one build cannot have both.
#define _GNU_SOURCE
#include <string.h>

#include "support.h"

#if defined(COUNTS_SYSCALLS)
#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

// The kernel's own headers are missing from some SDKs, so what is needed of seccomp is stated here.
enum { SET_MODE_FILTER = 1, FLAG_NEW_LISTENER = 8, NOTIFY = 0x7fc00000, RETURN_CONSTANT = 6, FLAG_CONTINUE = 1 };

struct notice {
  uint64_t id, rest[9];
};

struct answer {
  uint64_t id;
  int64_t value;
  int32_t error;
  uint32_t flags;
};

#define RECEIVE_NOTICE _IOWR('!', 0, struct notice)
#define SEND_ANSWER _IOWR('!', 1, struct answer)

// The program shares this with the process that counts for it.
static volatile struct {
  int64_t count;
  int listener, isOn;
} *shared;

enum { NO_LISTENER_YET = -2, PATIENCE_MILLISECONDS = 100 };

// Each system call of the program waits until this has seen it.
static _Noreturn void count_for(pid_t program) {
  while (shared->listener == NO_LISTENER_YET && getppid() == program) usleep(100);
  int listener = shared->listener;
  if (listener < 0) _exit(0);
  // A further copy has a table of files of its own, as `unshare` would give where containers did not refuse it.
  long copy = syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0);
  if (copy < 0) close(listener);
  if (copy) _exit(0);
  // Files that it kept open would hide the program's end from the sampler.
  for (int file = 0; file <= RECORD_FD; file++)
    if (file != listener) close(file);
  for (;;) {
    struct pollfd ready = {listener, POLLIN, 0};
    if (poll(&ready, 1, PATIENCE_MILLISECONDS) <= 0 && kill(program, 0) == 0) continue;
    if (!(ready.revents & POLLIN)) break;
    struct notice notice = {0};
    if (ioctl(listener, RECEIVE_NOTICE, &notice)) continue;
    int counts = shared->isOn;
    shared->count += counts;
    if (!ioctl(listener, SEND_ANSWER, &(struct answer){.id = notice.id, .flags = FLAG_CONTINUE})) continue;
    // A signal has interrupted the call, which will be made again.
    if (errno != ENOENT) break;
    shared->count -= counts;
  }
  _exit(0);
}

static _Noreturn void refuse(void) {
  swiftmark_record("unsupported", NULL, 0,
                   "Counting system calls needs seccomp's notifications, which this kernel or container refuses.");
  swiftmark_exit();
}

// It runs before the program has threads, so that each inherits the filter.
__attribute__((constructor)) static void start_counting(void) {
  shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) refuse();
  shared->listener = NO_LISTENER_YET;
  pid_t program = getpid();
  // The child shares the table of files, so it gets the listener without a system call. It sends no signal when it
  // ends, so the program's `wait` does not see it.
  long child = syscall(SYS_clone, CLONE_FILES, 0, 0, 0, 0);
  if (child == 0) count_for(program);
  if (child < 0 || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)) refuse();
  struct {
    uint16_t code, jumps;
    uint32_t constant;
  } always = {RETURN_CONSTANT, 0, NOTIFY};
  struct {
    unsigned short length;
    void *instructions;
  } filter = {1, &always};
  int listener = shared->listener = syscall(SYS_seccomp, SET_MODE_FILTER, FLAG_NEW_LISTENER, &filter);
  if (listener < 0) refuse();
  // Should the child end, a system call then fails and does not wait for ever.
  close(listener);
}

void swiftmark_measuring(int isOn) { shared->isOn = isOn; }

static int64_t count(void) { return shared->count; }

#elif defined(__wasm__)

// This build is also what a suite's custom metrics are read from, and Wasm has only those.
static int64_t count(void) { return 0; }

#else
#include <sys/resource.h>

static int64_t switches;

// The times that a thread was made to give way depend on the machine's load, and are left out.
void swiftmark_measuring(int isOn) {
  struct rusage usage = {0};
  getrusage(RUSAGE_SELF, &usage);
  switches += isOn ? -usage.ru_nvcsw : usage.ru_nvcsw;
}

static int64_t count(void) { return switches; }

#endif

void swiftmark_read_counters(int64_t *counters) {
  memset(counters, 0, COUNTERS * sizeof *counters);
  counters[0] = count();
}

void swiftmark_read_last_counters(int64_t *counters) { swiftmark_read_counters(counters); }
