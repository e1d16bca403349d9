// The sampler on macOS.
#pragma once
#include <libproc.h>
#include <spawn.h>
#include <sys/event.h>

enum { RSS_UNIT = 1 };

extern char **environ;
static int events, ended;

static int watch(uintptr_t what, int16_t filter, uint16_t flags, uint32_t notes) {
  return kevent(events, &(struct kevent){what, filter, EV_ADD | flags, notes, 0, NULL}, 1, NULL, 0, NULL);
}

static void prepare(void) {
  events = kqueue();
  watch(output[0], EVFILT_READ, 0, 0);
  if (printed[0] >= 0) watch(printed[0], EVFILT_READ, 0, 0);
  watch(STDOUT_FILENO, EVFILT_WRITE, EV_CLEAR, 0);
}

// macOS binds no process to a CPU.
static void pin(void) {}

// Returns -1 with errno set, if the program cannot be started.
static pid_t spawn(const char *program, char **argv) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  const int streams[] = {standardInput, standardOutput, output[1]};
  for (int stream = 0; stream < 3; stream++) posix_spawn_file_actions_adddup2(&files, streams[stream], stream);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &noSignals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  pid_t pid;
  int failure = posix_spawn(&pid, program, &files, &attributes, argv, environ);
  posix_spawn_file_actions_destroy(&files), posix_spawnattr_destroy(&attributes);
  if (failure) return errno = failure, -1;
  // A process that has already ended cannot be watched.
  ended = watch(pid, EVFILT_PROC, EV_ONESHOT, NOTE_EXIT) < 0;
  return pid;
}

static enum event wait_for_event(struct timespec limit) {
  struct kevent event;
  int ready = ended ? -1 : kevent(events, NULL, 0, &event, 1, &limit);
  if (ready <= 0) return ready ? OTHER : NOTHING;
  if (event.filter == EVFILT_PROC) ended = 1;
  return event.filter == EVFILT_READ                            ? OUTPUT
         : event.filter == EVFILT_WRITE && event.flags & EV_EOF ? HARNESS_GONE
                                                                : OTHER;
}

static int has_ended(pid_t pid) { return (void)pid, ended; }

static int64_t resident_bytes(pid_t pid) {
  struct proc_taskinfo task = {0};
  proc_pidinfo(pid, PROC_PIDTASKINFO, 0, &task, sizeof task);
  return task.pti_resident_size;
}

// Ends the program's process group. Whether it had threads is not known, so it is taken to have.
static int reap(pid_t pid, int *status, struct rusage *usage) {
  kill(-pid, SIGKILL);
  wait4(pid, status, 0, usage);
  return 0;
}

// macOS lets only root see which files a process opens, so a watched run is a plain one.
static pid_t spawn_watched(const char *program, char **argv) { return spawn(program, argv); }
static int watched_has_ended(pid_t pid) { return has_ended(pid); }
static void report_watch(int timedOut) { (void)timedOut; }
