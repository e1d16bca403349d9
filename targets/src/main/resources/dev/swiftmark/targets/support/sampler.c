// Starts a program again and again and holds the stopwatch, which a JVM is too heavy to do.
//   sampler TIMEOUT_MS MEMORY_MIB RUNS pin|free stderr|both NAME PROGRAM [ARGUMENT...]
// For each run it prints the program's records and then one `exit` line. It stops at the first
// run that fails, and prints the last of that run's standard error, or of both streams.
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "support.h"

enum { HEAD = 256, TAIL = 4096, MOST_RECORDS = 20000 };

enum ending { ENDED, TIMED_OUT, TOO_LARGE };

static int64_t timeout, memoryLimit;
static int output[2], nothing, standardOutput;
static sigset_t noSignals;
static char head[HEAD], tail[TAIL], record[RECORD_LIMIT];
static size_t tailLength, recordLength, records;

static int64_t now(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * 1000000000ll + time.tv_nsec;
}

// The head too, since a long backtrace follows the message that it belongs to.
static void keep(const char *bytes, size_t length) {
  for (size_t i = 0; i < length && tailLength + i < HEAD; i++) head[tailLength + i] = bytes[i];
  for (size_t i = length > TAIL ? length - TAIL : 0; i < length; i++) tail[(tailLength + i) % TAIL] = bytes[i];
  tailLength += length;
}

static void print_kept(void) {
  size_t start = tailLength > TAIL ? tailLength - TAIL : 0;
  if (start) fwrite(head, 1, (char *)(memchr(head, '\n', HEAD) ?: head + HEAD) - head, stderr), fputc('\n', stderr);
  // Past a line that was cut.
  for (size_t i = start; start && i < start + HEAD; i++)
    if (tail[i % TAIL] == '\n') { start = i + 1; break; }
  for (size_t i = start; i < tailLength; i++) fputc(tail[i % TAIL], stderr);
}

// Records are passed on, and of the rest only the tail is kept: no program can flood the harness.
static void sort_output(const char *bytes, size_t length) {
  const size_t prefix = sizeof RECORD_PREFIX - 1;
  for (const char *end = bytes + length; bytes < end;) {
    if (!recordLength && *bytes != *RECORD_PREFIX) {
      const char *next = memchr(bytes, *RECORD_PREFIX, end - bytes) ?: end;
      keep(bytes, next - bytes);
      bytes = next;
    } else if (recordLength < prefix ? *bytes != RECORD_PREFIX[recordLength] : recordLength == RECORD_LIMIT) {
      keep(record, recordLength);
      recordLength = 0;
    } else if ((record[recordLength++] = *bytes++) == '\n') {
      if (records++ < MOST_RECORDS) fwrite(record + prefix, 1, recordLength - prefix, stdout);
      recordLength = 0;
    }
  }
}

static int read_output(void) {
  static char bytes[16384];
  ssize_t length = read(output[0], bytes, sizeof bytes);
  if (length > 0) sort_output(bytes, length);
  return length > 0;
}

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

// We are the subreaper, so whatever left the process group becomes our child.
static void end_strays(void) {
  while (waitpid(-1, NULL, WNOHANG) >= 0) {
    DIR *processes = opendir("/proc");
    if (!processes) return;
    for (struct dirent *entry; (entry = readdir(processes));) {
      pid_t pid = atoi(entry->d_name), parent = 0;
      if (pid > 0) sscanf(stat_fields("/proc/%d/stat", pid), ") %*c %d", &parent);
      if (parent == getpid() && kill(pid, SIGKILL) == 0) waitpid(pid, NULL, 0);
    }
    closedir(processes);
  }
}

static pid_t spawn(const char *program, char **argv) {
  static volatile int failure;
  pid_t pid = vfork();
  if (pid == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(nothing, 0), dup2(standardOutput, 1), dup2(output[1], 2);
    sigprocmask(SIG_SETMASK, &noSignals, NULL);
    execv(program, argv);
    failure = errno;
    _exit(127);
  }
  if (pid < 0 || failure) {
    fprintf(stderr, "cannot start %s: %s\n", program, strerror(pid < 0 ? errno : failure));
    exit(1);
  }
  return pid;
}

static int is_too_large(pid_t pid) {
  long pages = 0;
  sscanf(stat_fields("/proc/%d/stat", pid), ") %*c %*d %*d %*d %*d %*d %*u %*u %*u %*u %*u %*u %*u %*d %*d %*d %*d %*d %*d %*u %*u %ld", &pages);
  return pages * getpagesize() > memoryLimit;
}

// Leaves the program to be reaped.
static enum ending await(pid_t pid, int64_t deadline) {
  const int64_t memoryInterval = 100000000;
  struct pollfd watched[] = {{output[0], POLLIN, 0}, {STDOUT_FILENO, 0, 0}};
  for (int64_t left; (left = deadline - now(CLOCK_MONOTONIC)) > 0;) {
    if (memoryLimit && left > memoryInterval) left = memoryInterval;
    int ready = ppoll(watched, 2, &(struct timespec){left / 1000000000, left % 1000000000}, &noSignals);
    siginfo_t ended = {0};
    waitid(P_PID, pid, &ended, WEXITED | WNOHANG | WNOWAIT);
    if (ended.si_pid) return ENDED;
    // Nobody reads our output any more: the harness is gone, however it went.
    if (ready > 0 && watched[1].revents) break;
    if (ready > 0) read_output();
    if (ready == 0 && memoryLimit && is_too_large(pid)) return TOO_LARGE;
  }
  return TIMED_OUT;
}

static int run(const char *program, char **argv) {
  tailLength = recordLength = records = 0;
  int64_t timeOfDay = now(CLOCK_REALTIME), start = now(CLOCK_MONOTONIC);
  pid_t pid = spawn(program, argv);
  enum ending ending = await(pid, start + timeout);
  int64_t wall = now(CLOCK_MONOTONIC) - start;

  int status;
  const char *firstThread = stat_fields("/proc/%d/task/%d/stat", pid);
  struct rusage usage;
  kill(-pid, SIGKILL);
  wait4(pid, &status, 0, &usage);
  int alone = ran_alone(&usage, firstThread);
  end_strays();
  while (read_output()) {}

  long long cpu = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000000ll +
                  (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1000ll;
  printf("exit %x %x %x %llx %llx %llx %lx %llx %x %llx\t\n", ending, WIFSIGNALED(status) ? WTERMSIG(status) : 0,
         WIFEXITED(status) ? WEXITSTATUS(status) : 0, (long long)start, (long long)wall, cpu,
         usage.ru_minflt + usage.ru_majflt, usage.ru_maxrss * 1024ll, alone, (long long)timeOfDay);
  if (ending == ENDED && status == 0) return 1;
  print_kept();
  return 0;
}

// The last CPU, because the first one tends to serve interrupts.
static void pin(void) {
  cpu_set_t cpus;
  if (sched_getaffinity(0, sizeof cpus, &cpus)) return;
  for (int cpu = 0; CPU_COUNT(&cpus) > 1; cpu++) CPU_CLR(cpu, &cpus);
  sched_setaffinity(0, sizeof cpus, &cpus);
}

static void wake(int signal) { (void)signal; }

int main(int argc, char **argv) {
  if (argc < 8) return fputs("sampler: too few arguments\n", stderr), 2;
  timeout = atoll(argv[1]) * 1000000, memoryLimit = atoll(argv[2]) << 20;
  if (strcmp(argv[4], "pin") == 0) pin();
  const char *program = argv[7];
  argv[7] = argv[6];

  // A signal that ends the harness must not end us before we have ended the program.
  sigset_t blocked;
  sigemptyset(&blocked), sigemptyset(&noSignals);
  const int handled[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGPIPE};
  for (size_t i = 0; i < sizeof handled / sizeof *handled; i++) signal(handled[i], wake), sigaddset(&blocked, handled[i]);
  sigprocmask(SIG_BLOCK, &blocked, NULL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  // A core file would land in the user's folder, and take long enough to look like a hang.
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});

  nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
  if (nothing < 0 || pipe2(output, O_CLOEXEC) || dup2(output[1], RECORD_FD) < 0) return perror("sampler"), 1;
  fcntl(output[0], F_SETFL, O_NONBLOCK);
  standardOutput = strcmp(argv[5], "both") == 0 ? output[1] : nothing;
  static char buffer[1 << 16];
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
  for (long left = atol(argv[3]); left > 0 && run(program, argv + 7); left--) {}
  return 0;
}
