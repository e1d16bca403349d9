// The sampler on Linux and Android.
#pragma once
#include <dirent.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>

enum { RSS_UNIT = 1024 };

// Returns the fields of a stat file that follow the command's name.
static const char *stat_fields(const char *format, pid_t pid) {
  static char text[512];
  snprintf(text, sizeof text, format, pid, pid);
  int file = open(text, O_RDONLY);
  ssize_t length = read(file, text, sizeof text - 1);
  close(file);
  text[length > 0 ? length : 0] = 0;
  return strrchr(text, ')') ?: "";
}

// Every thread and child faults in a page of its own, which the first thread's count lacks.
static int ran_alone(const struct rusage *usage, const char *firstThread) {
  long faults = -1;
  sscanf(firstThread, ") %*c %*d %*d %*d %*d %*d %*u %ld", &faults);
  return faults == usage->ru_minflt;
}

// Collects whatever else ends first, since a traced process is gone only after its threads.
static void collect(pid_t pid, int *status, struct rusage *usage) {
  for (pid_t next; (next = wait4(-1, status, 0, usage)) > 0 && (next != pid || WIFSTOPPED(*status));) {
  }
}

// We are the subreaper, so whatever left the process group becomes our child.
static void end_strays(void) {
  while (waitpid(-1, NULL, WNOHANG) >= 0) {
    DIR *processes = opendir("/proc");
    if (!processes) return;
    for (struct dirent *entry; (entry = readdir(processes));) {
      pid_t pid = atoi(entry->d_name), parent = 0;
      if (pid > 0) sscanf(stat_fields("/proc/%d/stat", pid), ") %*c %d", &parent);
      if (parent == getpid() && kill(pid, SIGKILL) == 0) collect(pid, &(int){0}, NULL);
    }
    closedir(processes);
  }
}

static void prepare(void) { prctl(PR_SET_CHILD_SUBREAPER, 1); }

// The last CPU, because the first one tends to serve interrupts.
static void pin(void) {
  cpu_set_t cpus;
  if (sched_getaffinity(0, sizeof cpus, &cpus)) return;
  for (int cpu = 0; CPU_COUNT(&cpus) > 1; cpu++) CPU_CLR(cpu, &cpus);
  sched_setaffinity(0, sizeof cpus, &cpus);
}

static void prepare_child(void) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(standardInput, 0), dup2(standardOutput, 1), dup2(output[1], 2);
  sigprocmask(SIG_SETMASK, &noSignals, NULL);
}

// Returns -1 with errno set, if the program cannot be started.
static pid_t spawn(const char *program, char **argv) {
  static volatile int failure;
  pid_t pid = vfork();
  if (pid == 0) {
    prepare_child();
    execv(program, argv);
    failure = errno;
    _exit(127);
  }
  return failure ? errno = failure, -1 : pid;
}

// The program's end arrives as a signal.
static enum event wait_for_event(struct timespec limit) {
  struct pollfd watched[] = {{output[0], POLLIN, 0}, {STDOUT_FILENO, 0, 0}, {printed[0], POLLIN, 0}};
  int ready = ppoll(watched, 3, &limit, &noSignals);
  return ready < 0 ? OTHER : ready == 0 ? NOTHING : watched[1].revents ? HARNESS_GONE : OUTPUT;
}

static int has_ended(pid_t pid) {
  siginfo_t ended = {0};
  waitid(P_PID, pid, &ended, WEXITED | WNOHANG | WNOWAIT);
  return ended.si_pid != 0;
}

static int64_t resident_bytes(pid_t pid) {
  long pages = 0;
  sscanf(stat_fields("/proc/%d/stat", pid),
         ") %*c %*d %*d %*d %*d %*d %*u %*u %*u %*u %*u %*u %*u %*d %*d %*d %*d %*d %*d %*u %*u %ld", &pages);
  return (int64_t)pages * getpagesize();
}

// Ends all that the program started, and returns whether it started no thread and no process.
static int reap(pid_t pid, int *status, struct rusage *usage) {
  const char *firstThread = stat_fields("/proc/%d/task/%d/stat", pid);
  kill(-pid, SIGKILL), kill(pid, SIGKILL);
  collect(pid, status, usage);
  int alone = ran_alone(usage, firstThread);
  end_strays();
  return alone;
}
