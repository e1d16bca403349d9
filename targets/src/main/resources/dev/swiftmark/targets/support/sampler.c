// Starts a program again and again and holds the stopwatch, which a JVM is too heavy to do.
//   sampler [OPTION VALUE]... TIMEOUT_MS MEMORY_MIB RUNS pin|free fresh|same stderr|both watch|plain NAME PROGRAM
//   [ARGUMENT...]
// For each run it prints the program's records and then one `exit` line. It stops at the first
// run that fails, and prints the last of that run's standard error, or of both streams. With `watch`,
// which is for a single run, it also prints the files that the program reads.
//   -i FILE is the program's standard input, which each run opens afresh.
//   -s STATUS is one more exit status with which a run does not fail.
//   -o stdout|console adds a hash of the standard output, or of all that is no record, to each run.
//      It is 0 for no output.
//   sampler cat [FILE]
// Does what cat does, for a container whose image has no tools.
#define _GNU_SOURCE
#define _FILE_OFFSET_BITS 64
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "support.h"

// What a wait can end with. Each system's headers supply prepare, pin, spawn, wait_for_event,
// has_ended, resident_bytes, reap, RSS_UNIT, spawn_watched, watched_has_ended and report_watch.
enum event { NOTHING, OUTPUT, OTHER, HARNESS_GONE };

static int output[2], printed[2] = {-1, -1}, nothing, standardInput, standardOutput;
static sigset_t noSignals;

#ifdef __APPLE__
#include "sampler-darwin.h"
#else
#include "sampler-linux.h"
#include "sampler-watch.h"
#endif

enum { HEAD = 256, TAIL = 4096, MOST_RECORDS = 20000 };

enum ending { ENDED, TIMED_OUT, TOO_LARGE };

static int64_t timeout, memoryLimit;
static int watching, showsBoth, expectedStatus;
static const char *inputFile;
static enum { UNHASHED, STANDARD_OUTPUT, CONSOLE } hashed;
static uint64_t outputHash;
static char head[HEAD], tail[TAIL], record[RECORD_LIMIT];
static size_t tailLength, recordLength, records;

static int64_t now(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * 1000000000ll + time.tv_nsec;
}

// This is FNV-1a, whose result does not depend on how the bytes were split into reads.
static const uint64_t EMPTY_HASH = 0xcbf29ce484222325;
static void hash_output(const char *bytes, size_t length) {
  for (size_t i = 0; i < length; i++) outputHash = (outputHash ^ (unsigned char)bytes[i]) * 0x100000001b3;
}

// The head too, since a long backtrace follows the message that it belongs to.
static void keep(const char *bytes, size_t length) {
  if (hashed == CONSOLE) hash_output(bytes, length);
  for (size_t i = 0; i < length && tailLength + i < HEAD; i++) head[tailLength + i] = bytes[i];
  for (size_t i = length > TAIL ? length - TAIL : 0; i < length; i++) tail[(tailLength + i) % TAIL] = bytes[i];
  tailLength += length;
}

static void print_kept(void) {
  size_t start = tailLength > TAIL ? tailLength - TAIL : 0;
  if (start) fwrite(head, 1, (char *)(memchr(head, '\n', HEAD) ?: head + HEAD) - head, stderr), fputc('\n', stderr);
  // Past a line that was cut.
  for (size_t i = start; start && i < start + HEAD; i++)
    if (tail[i % TAIL] == '\n') {
      start = i + 1;
      break;
    }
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
  ssize_t printedLength = hashed == STANDARD_OUTPUT ? read(printed[0], bytes, sizeof bytes) : 0;
  if (printedLength > 0) hash_output(bytes, printedLength);
  if (printedLength > 0 && showsBoth) keep(bytes, printedLength);
  return length > 0 || printedLength > 0;
}

// Leaves the program to be reaped.
static enum ending await(pid_t pid, int64_t deadline) {
  const int64_t memoryInterval = 100000000;
  for (int64_t left; (left = deadline - now(STEADY_CLOCK)) > 0;) {
    if (memoryLimit && left > memoryInterval) left = memoryInterval;
    enum event event = wait_for_event((struct timespec){left / 1000000000, left % 1000000000});
    if (watching ? watched_has_ended(pid) : has_ended(pid)) return ENDED;
    // Nobody reads our output any more, however the harness went.
    if (event == HARNESS_GONE) break;
    if (event == OUTPUT) read_output();
    if (event == NOTHING && memoryLimit && resident_bytes(pid) > memoryLimit) return TOO_LARGE;
  }
  return TIMED_OUT;
}

static char *copy;

static void remove_copy(void) { unlink(copy); }

static _Noreturn void fail(const char *doing, const char *file) {
  fprintf(stderr, "cannot %s %s: %s\n", doing, file, strerror(errno));
  exit(1);
}

static int transfer(int from, int to) {
  static char bytes[65536];
  ssize_t length;
  while ((length = read(from, bytes, sizeof bytes)) > 0) {
    // A write that runs out of room is first cut short, and only the next one says why.
    for (ssize_t done = 0, written; done < length; done += written)
      if ((written = write(to, bytes + done, length - done)) <= 0) return 0;
  }
  return length == 0;
}

// Where a file lands in memory shifts all its timings, so each fork runs a new one.
static const char *fresh_copy(const char *program) {
  int from = open(program, O_RDONLY), to = asprintf(&copy, "%s-XXXXXX", program) < 0 ? -1 : mkstemp(copy);
  if (to >= 0) atexit(remove_copy);
  if (from < 0 || to < 0 || !transfer(from, to) || fchmod(to, 0700) || close(to)) fail("copy", program);
  close(from);
  return copy;
}

static int run(const char *program, char **argv) {
  tailLength = recordLength = records = 0;
  outputHash = EMPTY_HASH;
  standardInput = inputFile ? open(inputFile, O_RDONLY | O_CLOEXEC) : nothing;
  if (standardInput < 0) fail("read", inputFile);
  int64_t timeOfDay = now(CLOCK_REALTIME), start = now(STEADY_CLOCK);
  pid_t pid = watching ? spawn_watched(program, argv) : spawn(program, argv);
  if (pid < 0) fail("start", program);
  enum ending ending = await(pid, start + timeout);
  int64_t wall = now(STEADY_CLOCK) - start;

  int status;
  struct rusage usage;
  int alone = reap(pid, &status, &usage);
  while (read_output()) {
  }
  if (inputFile) close(standardInput);
  if (watching) report_watch(ending == TIMED_OUT);
  if (hashed) printf("output %x\t\n", outputHash == EMPTY_HASH ? 0 : (unsigned)(outputHash >> 32 ^ outputHash));

  long long cpu = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000000ll +
                  (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1000ll;
  // Exit.java reads these numbers in this order.
  printf("exit %x %x %x %llx %llx %llx %lx %llx %x %llx\t\n", ending, WIFSIGNALED(status) ? WTERMSIG(status) : 0,
         WIFEXITED(status) ? WEXITSTATUS(status) : 0, (long long)start, (long long)wall, cpu,
         usage.ru_minflt + usage.ru_majflt, (long long)usage.ru_maxrss * RSS_UNIT, alone, (long long)timeOfDay);
  int succeeded = ending == ENDED && WIFEXITED(status) && (status == 0 || WEXITSTATUS(status) == expectedStatus);
  // A runtime can end with the expected status for a trap too, and then only its words tell.
  if (!succeeded || expectedStatus) print_kept();
  return succeeded;
}

static int open_pipe(int ends[2]) {
  return pipe(ends) || fcntl(ends[0], F_SETFD, FD_CLOEXEC) || fcntl(ends[1], F_SETFD, FD_CLOEXEC) ||
         fcntl(ends[0], F_SETFL, O_NONBLOCK);
}

static void wake(int signal) { (void)signal; }

int main(int argc, char **argv) {
  if (argc > 1 && strcmp(argv[1], "cat") == 0)
    return !transfer(argc > 2 ? open(argv[2], O_RDONLY) : STDIN_FILENO, STDOUT_FILENO);
  for (; argc > 2 && argv[1][0] == '-'; argc -= 2, argv += 2) {
    if (argv[1][1] == 'i') inputFile = argv[2];
    if (argv[1][1] == 's') expectedStatus = atoi(argv[2]);
    if (argv[1][1] == 'o') hashed = strcmp(argv[2], "console") == 0 ? CONSOLE : STANDARD_OUTPUT;
  }
  if (argc < 10) return fputs("sampler: too few arguments\n", stderr), 2;
  timeout = atoll(argv[1]) * 1000000, memoryLimit = atoll(argv[2]) << 20;
  if (strcmp(argv[4], "pin") == 0) pin();
  watching = strcmp(argv[7], "watch") == 0;

  // A signal that ends the harness must not end us before we have ended the program.
  sigset_t blocked;
  sigemptyset(&blocked), sigemptyset(&noSignals);
  const int handled[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
  for (size_t i = 0; i < sizeof handled / sizeof *handled; i++)
    signal(handled[i], wake), sigaddset(&blocked, handled[i]);
  sigprocmask(SIG_BLOCK, &blocked, NULL);
  // A core file would land in the user's folder, and take long enough to look like a hang.
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});

  nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
  if (nothing < 0 || open_pipe(output) || dup2(output[1], RECORD_FD) < 0) return perror("sampler"), 1;
  if (hashed == STANDARD_OUTPUT && open_pipe(printed)) return perror("sampler"), 1;
  prepare();
  showsBoth = strcmp(argv[6], "both") == 0;
  standardOutput = hashed == STANDARD_OUTPUT ? printed[1] : showsBoth ? output[1] : nothing;
  static char buffer[1 << 16];
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
  const char *program = strcmp(argv[5], "fresh") == 0 ? fresh_copy(argv[9]) : argv[9];
  argv[9] = argv[8];
  for (long left = atol(argv[3]); left > 0 && run(program, argv + 9); left--) {
  }
  return 0;
}
