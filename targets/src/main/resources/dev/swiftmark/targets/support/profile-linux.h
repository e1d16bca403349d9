// Each thread has a timer that sends it SIGPROF. The timers follow the steady clock, since those that follow processor
// time fire only at the kernel's tick, a few hundred times a second. A sample of a thread that waits is dropped.
#pragma once
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>

#include "profile-unwind.h"

struct thread {
  void *(*function)(void *);
  void *argument;
  uint64_t stackTop, stackSize;
  int timer, wasSampled;
  volatile int isWaiting;
  // The timer was set at these two times. It was set to a delay, whose mean is the interval.
  int64_t setAt, busyAt, delay, interval;
};

static pthread_key_t threadKey;
static int isSampling, hasMissedAThread;

static int64_t processor_time(void) {
  struct timespec now;
  syscall(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1000000000ll + now.tv_nsec;
}

// A delay of 0 stops it.
static void set_timer(struct thread *thread, int64_t delay) {
  struct itimerspec once = {.it_value = {delay / 1000000000, delay % 1000000000}};
  thread->busyAt = processor_time(), thread->setAt = swiftmark_clock(), thread->delay = delay;
  syscall(SYS_timer_settime, thread->timer, 0, &once, NULL);
}

// The first delay may be short, so that the start of a short run is as likely to be sampled as the rest.
static void start_timer(struct thread *thread) {
  thread->interval = current_interval();
  set_timer(thread, 1 + random_below(thread->interval));
}

// Taking a sample

static struct registers registers_in(const ucontext_t *context) {
#ifdef __x86_64__
  const greg_t *all = context->uc_mcontext.gregs;
  return (struct registers){all[REG_RIP], all[REG_RSP], untagged(all[REG_RBP]), 0};
#else
  const mcontext_t *all = &context->uc_mcontext;
  return (struct registers){all->pc, all->sp, untagged(all->regs[29]), untagged(all->regs[30])};
#endif
}

// The thread is after a system call, or at one that the kernel will start again.
static int is_at_a_system_call(const ucontext_t *context) {
#ifdef __x86_64__
  // The instruction has two bytes, and leaves the address after it in this register.
  uint64_t distance = context->uc_mcontext.gregs[REG_RCX] - context->uc_mcontext.gregs[REG_RIP];
  return distance == 0 || distance == 2;
#else
  enum { SMALLEST_PAGE = 4096 };
  const uint32_t supervisorCall = 0xd4000001, *code = (const uint32_t *)context->uc_mcontext.pc;
  return code[0] == supervisorCall || ((uint64_t)code % SMALLEST_PAGE && code[-1] == supervisorCall);
#endif
}

static void take_sample(struct thread *thread, const ucontext_t *context, int64_t nanoseconds) {
  uint64_t addresses[MOST_FRAMES];
  struct registers at = registers_in(context);
  // The bounds of any other stack, such as a coroutine's, are unknown.
  int isOnItsStack = thread->stackTop - at.stack < thread->stackSize;
  addresses[0] = at.counter;
  add_sample(addresses, isOnItsStack ? walk_stack(at, thread->stackTop, addresses) : 1, nanoseconds);
  if (!thread->wasSampled) thread->wasSampled = 1, INCREASE(threadsSampled, 1);
}

static void swiftmark_on_timer(int signal, siginfo_t *info, void *context) {
  enum { LONGEST_REST_IN_INTERVALS = 16 };
  (void)signal;
  struct thread *thread = info->si_value.sival_ptr;
  if (info->si_code != SI_TIMER || thread->isWaiting) return;
  int error = errno;
  int64_t elapsed = swiftmark_clock() - thread->setAt, busy = processor_time() - thread->busyAt;
  int64_t usual = current_interval();
  int waited = elapsed - busy > FIRST_INTERVAL / 8 && is_at_a_system_call(context);
  // A signal is late after long work in the kernel, or after another program had the processor.
  int isLate = elapsed - thread->delay > FIRST_INTERVAL / 2;
  if (LOAD(isMeasuring) && waited) INCREASE(timeWaited, elapsed - busy);
  else if (LOAD(isMeasuring)) take_sample(thread, context, isLate ? busy : thread->interval);
  // An idle thread is woken less and less often.
  if (!waited || busy > usual / 2) thread->interval = usual;
  else if (thread->interval < usual * LONGEST_REST_IN_INTERVALS) thread->interval *= 2;
  set_timer(thread, thread->interval / 2 + random_below(thread->interval));
  errno = error;
}

// Following the threads

static void mask_timer(int how) {
  sigset_t only;
  sigemptyset(&only), sigaddset(&only, SIGPROF);
  pthread_sigmask(how, &only, NULL);
}

static void follow(struct thread *thread) {
  enum { TO_ONE_THREAD = 4 };
  // This is the kernel's sigevent. The C libraries do not agree on how to name its thread.
  struct {
    void *value;
    int signal, kind, thread, padding[11];
  } event = {thread, SIGPROF, TO_ONE_THREAD, syscall(SYS_gettid), {0}};
  if (syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, &thread->timer)) return STORE(hasMissedAThread, 1);
  pthread_setspecific(threadKey, thread);
  mask_timer(SIG_UNBLOCK);
  start_timer(thread);
}

static void swiftmark_leave_thread(void *ended) {
  struct thread *thread = ended;
  mask_timer(SIG_BLOCK);
  syscall(SYS_timer_delete, thread->timer);
  // The main thread's is static.
  if (thread->function) free(thread);
}

__attribute__((disable_tail_calls)) static void *swiftmark_run_thread(void *started) {
  struct thread *thread = started;
  thread->stackTop = (uint64_t)__builtin_frame_address(0);
  follow(thread);
  return thread->function(thread->argument);
}

static void stop_in_a_child(void) { isSampling = 0; }

static void start_sampling(void *stackTop) {
  enum { LARGEST_STACK = 128 << 20 };
  static struct thread first;
  struct rlimit limit;
  getrlimit(RLIMIT_STACK, &limit);
  first.stackTop = (uint64_t)stackTop;
  first.stackSize = limit.rlim_cur < LARGEST_STACK ? limit.rlim_cur : LARGEST_STACK;
  dl_iterate_phdr(note_object, NULL);
  struct sigaction action = {.sa_sigaction = swiftmark_on_timer, .sa_flags = SA_SIGINFO | SA_RESTART};
  sigaction(SIGPROF, &action, NULL);
  pthread_key_create(&threadKey, swiftmark_leave_thread);
  pthread_atfork(NULL, NULL, stop_in_a_child);
  isSampling = 1;
  follow(&first);
}

// A static program's calls are wrapped by the linker. Any other finds the executable's function before the C library's.
// Each has a name of its own in C, since the headers declare the originals with other types.
#ifdef LINKAGE_STATIC_ALL
#define IN_PLACE_OF(name) __asm__("__wrap_" #name)
#define FIND_ORIGINAL(name, ...)                                     \
  extern long original_##name(__VA_ARGS__) __asm__("__real_" #name); \
  long (*original)(__VA_ARGS__) = original_##name
#else
#define IN_PLACE_OF(name) __asm__(#name) __attribute__((weak))
#define FIND_ORIGINAL(name, ...)        \
  static long (*original)(__VA_ARGS__); \
  if (!original) original = dlsym(RTLD_NEXT, #name)
#endif

int create_thread(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *) IN_PLACE_OF(pthread_create);

int create_thread(pthread_t *id, const pthread_attr_t *attributes, void *(*function)(void *), void *argument) {
  FIND_ORIGINAL(pthread_create, pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
  struct thread *thread = isSampling ? calloc(1, sizeof *thread) : NULL;
  if (!thread) return original(id, attributes, function, argument);
  pthread_attr_t usual;
  size_t stackSize = 0;
  pthread_attr_init(&usual);
  pthread_attr_getstacksize(attributes ?: &usual, &stackSize);
  pthread_attr_destroy(&usual);
  thread->function = function, thread->argument = argument, thread->stackSize = stackSize;
  int error = original(id, attributes, swiftmark_run_thread, thread);
  if (error) free(thread);
  return error;
}

// Waits that a signal would cut short

static struct thread *swiftmark_begin_wait(void) {
  struct thread *thread = isSampling ? pthread_getspecific(threadKey) : NULL;
  if (!thread) return NULL;
  thread->isWaiting = 1;
  set_timer(thread, 0);
  return thread;
}

static void swiftmark_end_wait(struct thread *thread) {
  if (!thread) return;
  int error = errno;
  if (LOAD(isMeasuring)) INCREASE(timeWaited, swiftmark_clock() - thread->setAt);
  thread->isWaiting = 0;
  start_timer(thread);
  errno = error;
}

// All of them take up to six integers or pointers. Linker.java has the same list.
#define UNINTERRUPTED(name)                                                        \
  long uninterrupted_##name(long, long, long, long, long, long) IN_PLACE_OF(name); \
  long uninterrupted_##name(long a, long b, long c, long d, long e, long f) {      \
    FIND_ORIGINAL(name, long, long, long, long, long, long);                       \
    struct thread *thread = swiftmark_begin_wait();                                \
    long result = original(a, b, c, d, e, f);                                      \
    return swiftmark_end_wait(thread), result;                                     \
  }

UNINTERRUPTED(sleep)
UNINTERRUPTED(usleep)
UNINTERRUPTED(nanosleep)
UNINTERRUPTED(clock_nanosleep)
UNINTERRUPTED(pause)
UNINTERRUPTED(sigsuspend)
UNINTERRUPTED(sigtimedwait)
UNINTERRUPTED(poll)
UNINTERRUPTED(ppoll)
UNINTERRUPTED(select)
UNINTERRUPTED(pselect)
UNINTERRUPTED(epoll_wait)
UNINTERRUPTED(epoll_pwait)
UNINTERRUPTED(sem_timedwait)

// The report

static const char *obstacle(void) {
  struct sigaction action;
  sigaction(SIGPROF, NULL, &action);
  if (action.sa_sigaction != swiftmark_on_timer) return "It uses SIGPROF itself, by which its stacks would be sampled.";
  return LOAD(hasMissedAThread)
  ? "The system refused a timer for one of its threads. See `ulimit -i`." : NULL;
}

static int report_object(struct dl_phdr_info *file, size_t size, void *count) {
  (void)size;
  struct object code = code_of(file);
  // The executable comes first. A relocated toolchain's paths are padded, and too long for a record.
  static char real[PATH_MAX];
  const char *name = file->dlpi_name ?: "?", *path = (*(int *)count)++ ? realpath(name, real) ?: name : "";
  if (code.end) swiftmark_record("object", (int64_t[]){code.start, code.end, file->dlpi_addr}, 3, path);
  return 0;
}

static void report_objects(void) { dl_iterate_phdr(report_object, &(int){0}); }

#ifdef LINKAGE_STATIC_ALL
static const char *name_of(uint64_t address) { return (void)address, NULL; }
#else
// The harness has the executable and Swift's libraries, whose many symbols dladdr would be slow to search.
static int is_of_the_system(uint64_t address) {
  const struct object *object = object_at(address);
  return object != objects && !(object && object->isSwifts);
}

static const char *name_of(uint64_t address) {
  // The C library exports only the functions that choose among its versions of these.
  static const char *const chosenForTheProcessor[] = {"memmove", "memcpy", "memset", "memcmp",
                                                      "memchr",  "strlen", "strcmp", NULL};
  if (!is_of_the_system(address)) return NULL;
  Dl_info found;
  if (dladdr((void *)address, &found) && found.dli_sname) return found.dli_sname;
  const uint8_t *entry = entry_for(address);
  for (const char *const *name = chosenForTheProcessor; entry && *name; name++)
    if (entry == entry_for((uint64_t)dlsym(RTLD_NEXT, *name))) return *name;
  return NULL;
}
#endif
