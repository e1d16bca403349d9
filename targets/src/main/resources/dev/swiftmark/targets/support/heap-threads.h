// The part of counter-full.c that knows the program's threads, and copies what the others hold at exit:
// their registers, their live frames and their thread-local variables.
#pragma once
#include "heap-frames.h"

#ifdef __wasm__

static char *mainTop;

static int run_main(int (*main)(int, char **), int argc, char **argv) {
  mainTop = __builtin_frame_address(0);
  int status = main(argc, argv);
  return mainTop = NULL, status;
}

static char *own_stack_top(void) { return mainTop; }
static int may_have_other_threads(void) { return 0; }
static int capture_other_threads(void) { return 1; }
static void scan_other_threads(scanner *scan) { (void)scan; }

#else

enum { CAPTURE_ROOM = sizeof(void *) == 8 ? 1 << 30 : 1 << 24 };

static char *captured;
static size_t capturedSize;

// A copy stays readable when its thread ends.
static void capture(const void *start, size_t size) {
  size_t skipped = -(uintptr_t)start % sizeof(void *);
  if (size <= skipped) return;
  size = (size - skipped) & -sizeof(void *);
  size_t offset = __atomic_fetch_add(&capturedSize, size, __ATOMIC_RELAXED);
  if (offset + size <= CAPTURE_ROOM) memcpy(captured + offset, (const char *)start + skipped, size);
}

static void scan_other_threads(scanner *scan) {
  scan(captured, capturedSize < CAPTURE_ROOM ? capturedSize : CAPTURE_ROOM);
}

#ifdef __APPLE__
#include <mach/mach.h>

static int mainReturned;

static int run_main(int (*main)(int, char **), int argc, char **argv) {
  int status = main(argc, argv);
  return mainReturned = 1, status;
}

static char *own_stack_top(void) { return mainReturned ? NULL : pthread_get_stackaddr_np(pthread_self()); }

static int may_have_other_threads(void) { return 1; }

#ifdef __aarch64__
typedef arm_thread_state64_t registers_t;
enum { REGISTERS = ARM_THREAD_STATE64 };
#define STACK_POINTER(registers) arm_thread_state64_get_sp(registers)
#else
typedef x86_thread_state64_t registers_t;
enum { REGISTERS = x86_THREAD_STATE64 };
#define STACK_POINTER(registers) (registers).__rsp
#endif

// Returns whether the threads could be listed.
static int capture_other_threads(void) {
  thread_act_array_t threads;
  mach_msg_type_number_t count;
  if (task_threads(mach_task_self(), &threads, &count)) return 0;
  captured = reserve(CAPTURE_ROOM);
  for (thread_act_t *port = threads; port < threads + count; port++) {
    pthread_t thread = pthread_from_mach_thread_np(*port);
    if (!thread || pthread_equal(thread, pthread_self())) continue;
    uintptr_t top = (uintptr_t)pthread_get_stackaddr_np(thread), room = pthread_get_stacksize_np(thread);
    if (thread_suspend(*port)) continue;
    registers_t registers;
    mach_msg_type_number_t size = sizeof registers / sizeof(natural_t);
    if (!thread_get_state(*port, REGISTERS, (thread_state_t)&registers, &size) &&
        top - STACK_POINTER(registers) <= room)
      capture(&registers, sizeof registers), capture((void *)STACK_POINTER(registers), top - STACK_POINTER(registers));
    thread_resume(*port);
  }
  return 1;
}

#else
#include <signal.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <ucontext.h>

// Dispatch's threads block nearly every other signal.
enum { CAPTURE_SIGNAL = SIGSYS, PATIENCE_MICROSECONDS = 1000000, POLL_MICROSECONDS = 100 };

enum { ENDED, STARTING, RUNNING, ASKED, CAPTURED };

// A record is used again when its thread has ended.
static struct thread {
  struct thread *next;
  _Atomic int phase;
  void *(*start)(void *), *argument;
  long id;
  // Unlike the id, this is still true in a child that was forked.
  pthread_t handle;
  char *top;
} *_Atomic threads;

static int advance(struct thread *thread, int from, int to) {
  return atomic_compare_exchange_strong(&thread->phase, &from, to);
}

static struct thread *new_thread(void *(*start)(void *), void *argument) {
  struct thread *thread = threads;
  while (thread && !advance(thread, ENDED, STARTING)) thread = thread->next;
  if (!thread) {
    thread = reserve(sizeof *thread);
    thread->phase = STARTING, thread->next = threads;
    while (!atomic_compare_exchange_weak(&threads, &thread->next, thread)) {
    }
  }
  thread->start = start, thread->argument = argument;
  return thread;
}

static void end_thread(void *record) {
  struct thread *thread = record;
  thread->id = 0, thread->phase = ENDED;
}

static void *run_thread(void *record) {
  struct thread *thread = record;
  void *result;
  thread->handle = pthread_self();
  thread->id = syscall(SYS_gettid), thread->top = __builtin_frame_address(0), thread->phase = RUNNING;
  pthread_cleanup_push(end_thread, thread);
  result = thread->start(thread->argument);
  pthread_cleanup_pop(1);
  return result;
}

LIBC(int, pthread_create, pthread_t *handle, const pthread_attr_t *attributes, void *(*start)(void *), void *argument) {
  struct thread *thread = new_thread(start, argument);
  int error = FOR_SYSTEM(REAL_LIBC(pthread_create)(handle, attributes, run_thread, thread));
  if (error) end_thread(thread);
  return error;
}

struct main_call {
  int (*main)(int, char **), argc;
  char **argv;
};

static void excuse_block(const void *word, size_t size) {
  void *block = *(void *const *)word;
  if (size && state_of(block)) set_origin(block, EXCUSED);
}

// The thread-locals of a thread with no work to do keep the system's own memory, but an object there is a stale word.
static void excuse_plain_block(const void *word, size_t size) {
  uint8_t *state = state_of(*(void *const *)word);
  if (state && !(*state & OBJECT)) excuse_block(word, size);
}

// Dispatch ends the main thread of an async main, but never lets it get as far as to free its thread-locals.
static void keep_main_thread_locals(void *unused) {
  (void)unused;
  scan_thread_keys(excuse_block);
  dl_iterate_phdr(scan_thread_locals, excuse_plain_block);
}

static void *call_main(void *argument) {
  struct main_call *call = argument;
  intptr_t status;
  pthread_cleanup_push(keep_main_thread_locals, NULL);
  status = call->main(call->argc, call->argv);
  pthread_cleanup_pop(0);
  return (void *)status;
}

static struct thread *mainThread;

// A block that shares its set-up is measured in a fork, where the main thread has another number.
static void follow_fork(void) {
  if (mainThread && mainThread->id == getppid()) mainThread->id = getpid();
}

__attribute__((constructor)) static void watch_forks(void) { pthread_atfork(NULL, NULL, follow_fork); }

static int run_main(int (*main)(int, char **), int argc, char **argv) {
  mainThread = new_thread(call_main, &(struct main_call){main, argc, argv});
  return (intptr_t)run_thread(mainThread);
}

static struct thread *own_thread(void) {
  struct thread *thread = threads;
  while (thread && !(thread->id && pthread_equal(thread->handle, pthread_self()))) thread = thread->next;
  return thread;
}

static char *own_stack_top(void) {
  struct thread *thread = own_thread();
  return thread ? thread->top : NULL;
}

static int may_have_other_threads(void) { return threads && threads->next; }

__attribute__((weak)) void *dispatch_get_global_queue(intptr_t quality, uintptr_t flags);
__attribute__((weak)) const char *dispatch_queue_get_label(void *queue);

// Such a thread of Dispatch's holds nothing, but has the stale words of whichever jobs it happened to run.
static int is_idle_worker(const struct thread *thread) {
  enum { LOWEST_QUALITY = 0x05, HIGHEST_QUALITY = 0x21, DEFAULT_QUALITY = 0, OVERCOMMIT = 2 };
  if (!dispatch_get_global_queue || !dispatch_queue_get_label) return 0;
  const char *current = dispatch_queue_get_label(NULL);
  if (strcmp(current, "com.apple.libdispatch-manager") == 0) return 1;
  // A worker is started with the global queue that it serves, and those lie in a row.
  if (thread->argument < dispatch_get_global_queue(LOWEST_QUALITY, 0)) return 0;
  if (thread->argument > dispatch_get_global_queue(HIGHEST_QUALITY, OVERCOMMIT)) return 0;
  // Dispatch names this queue when a thread is on none.
  return current == dispatch_queue_get_label(dispatch_get_global_queue(DEFAULT_QUALITY, OVERCOMMIT));
}

// These are the general registers, the stack pointer, and the result of a system call.
#if defined(__x86_64__)
#define MACHINE(context) {(context).gregs, REG_RIP, (context).gregs[REG_RSP], (context).gregs[REG_RAX]}
#elif defined(__aarch64__)
#define MACHINE(context) {(context).regs, 31, (context).sp, (context).regs[0]}
#elif defined(__arm__)
#define MACHINE(context) {&(context).arm_r0, 13, (context).arm_sp, (context).arm_r0}
#else
#define MACHINE(context) {&(context), sizeof(context) / sizeof(void *), (uintptr_t)&(context), -EINTR}
#endif

static void capture_own_thread(int signal, siginfo_t *information, void *context) {
  (void)signal, (void)information;
  int savedError = errno;
  struct {
    const void *registers;
    size_t count;
    uintptr_t stack;
    intptr_t result;
  } machine = MACHINE(((ucontext_t *)context)->uc_mcontext);
  struct thread *thread = own_thread();
  if (!thread) return;
  scan_thread_keys(capture);
  if (!is_idle_worker(thread)) {
    capture(machine.registers, machine.count * sizeof(void *));
    // A thread that runs on a stack of the program's own making is farther from its top.
    if ((uintptr_t)thread->top - machine.stack < CAPTURE_ROOM)
      capture((void *)machine.stack, (uintptr_t)thread->top - machine.stack);
    dl_iterate_phdr(scan_thread_locals, capture);
  } else {
    dl_iterate_phdr(scan_thread_locals, excuse_plain_block);
  }
  thread->phase = CAPTURED;
  // A thread whose sleep was cut short would go on to work that the program never does.
  if (machine.result == -EINTR) {
    while (pausing) usleep(100 * POLL_MICROSECONDS);
    usleep(PATIENCE_MICROSECONDS);
  }
  errno = savedError;
}

static int is_awaited(void) {
  for (struct thread *thread = threads; thread; thread = thread->next)
    if (thread->phase == ASKED) return 1;
  return 0;
}

// Returns whether all were read. A thread that blocks the signal never answers.
static int capture_other_threads(void) {
  struct thread *self = own_thread();
  for (struct thread *thread = threads; thread; thread = thread->next) {
    if (thread == self || thread->phase == ENDED) continue;
    if (!captured) {
      captured = reserve(CAPTURE_ROOM);
      sigaction(CAPTURE_SIGNAL,
                &(struct sigaction){.sa_sigaction = capture_own_thread, .sa_flags = SA_SIGINFO | SA_RESTART}, NULL);
    }
    if (thread->phase == STARTING) capture(&thread->argument, sizeof thread->argument);
    if (advance(thread, RUNNING, ASKED)) syscall(SYS_tgkill, getpid(), thread->id, CAPTURE_SIGNAL);
  }
  for (int waited = 0; waited < PATIENCE_MICROSECONDS && is_awaited(); waited += POLL_MICROSECONDS)
    usleep(POLL_MICROSECONDS);
  return !is_awaited();
}
#endif
#endif
