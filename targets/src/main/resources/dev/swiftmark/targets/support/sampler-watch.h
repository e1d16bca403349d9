// Finds out which files a program reads, on Linux and Android. The sampler traces its own child,
// and a seccomp filter stops that child only where it opens a file or asks about one. Each file
// is reported once, as
//   read<tab>PATH
// with the path escaped as in a URI. The last record is
//   watched COMPLETE DISTURBED FILES
#pragma once
#include <elf.h>
#include <limits.h>
#include <search.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/xattr.h>

// A list that passes either limit is incomplete.
enum { MOST_FILES = 10000, MOST_PATH_BYTES = 1 << 20 };

// So many stops take a few milliseconds, which explain no timeout.
enum { HARMLESS_STOPS = 1000 };

// The kernel's own headers are missing from some SDKs, so what is needed of them is stated here.
#if defined(__x86_64__)
#define NATIVE_CALLS 0xc000003e
#elif defined(__aarch64__)
#define NATIVE_CALLS 0xc00000b7
#elif defined(__arm__)
#define NATIVE_CALLS 0x40000028
#else
// No call then counts as native, so no list is complete.
#define NATIVE_CALLS 0
#endif
#ifdef SYS_open
enum { CALL_OPEN = SYS_open };
#else
enum { CALL_OPEN = SYS_openat };
#endif
enum { CALL_IO_URING_SETUP = 425, CALL_OPENAT2 = 437, CALL_FACCESSAT2 = 439, GET_CALL = 0x420e, FILTER_MODE = 2 };
enum { LOAD = 0x20, IF_EQUAL = 0x15, IF_ANY_BIT = 0x45, RETURN = 0x06, STOP = 0x7ff00000, ALLOW = 0x7fff0000 };
enum { NUMBER_OFFSET = 0, ARCHITECTURE_OFFSET = 4, FIRST_ARGUMENT_OFFSET = 16 };

struct instruction {
  uint16_t code;
  uint8_t skipIfTrue, skipIfFalse;
  uint32_t operand;
};
struct filter {
  unsigned short length;
  const struct instruction *instructions;
};
struct call {
  uint32_t phase, architecture;
  uint64_t instructionPointer, stackPointer;
  union {
    struct {
      uint64_t number, arguments[6];
    };
    int64_t result;
  };
};

static struct {
  // Whether the program began, whether a file may be missing from the list, and whether the
  // program may have behaved otherwise than it does unwatched.
  int began, incomplete, disturbed;
  size_t stops, files, pathBytes;
  void *paths;
  char program[PATH_MAX];
} watch;

static long trace(int request, pid_t thread, uintptr_t address, uintptr_t data) {
  return syscall(SYS_ptrace, (long)request, (long)thread, address, data);
}

// The calls that only ask about a file, and which of their arguments is its name. Where that is the second, the first
// is the folder that the name starts at.
static const struct question {
  uint32_t number;
  int name;
} questions[] = {
#ifdef SYS_stat
    {SYS_stat, 0},       {SYS_lstat, 0},      {SYS_access, 0},      {SYS_readlink, 0},
#endif
#ifdef SYS_newfstatat
    {SYS_newfstatat, 1},
#else
{SYS_fstatat64, 1},
#endif
    {SYS_faccessat, 1},  {SYS_readlinkat, 1}, {CALL_FACCESSAT2, 1}, {SYS_statx, 1}};
enum { QUESTIONS = sizeof questions / sizeof *questions };

static int install_filter(void) {
  const uint32_t others[] = {CALL_OPEN,           SYS_openat, CALL_OPENAT2, SYS_open_by_handle_at,
                             CALL_IO_URING_SETUP, SYS_ptrace};
  enum { CALLS = QUESTIONS + sizeof others / sizeof *others, LENGTH = CALLS + 8 };
  // Each jump that skips anything leads to one of the two last instructions.
  struct instruction instructions[LENGTH] = {{LOAD, 0, 0, ARCHITECTURE_OFFSET},
                                             {IF_EQUAL, 0, LENGTH - 3, NATIVE_CALLS},
                                             {LOAD, 0, 0, NUMBER_OFFSET},
                                             [LENGTH - 5] = {IF_EQUAL, 0, 2, SYS_clone},
                                             {LOAD, 0, 0, FIRST_ARGUMENT_OFFSET},
                                             {IF_ANY_BIT, 1, 0, CLONE_UNTRACED},
                                             {RETURN, 0, 0, ALLOW},
                                             {RETURN, 0, 0, STOP}};
  for (int i = 0; i < CALLS; i++)
    instructions[3 + i] =
        (struct instruction){IF_EQUAL, LENGTH - 5 - i, 0, i < QUESTIONS ? questions[i].number : others[i - QUESTIONS]};
  struct filter filter = {LENGTH, instructions};
  return prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) || prctl(PR_SET_SECCOMP, (long)FILTER_MODE, &filter, 0L, 0L);
}

// Where the system refuses any part of the watch, the child fails before the program begins.
static pid_t spawn_watched(const char *program, char **argv) {
  int attached[2];
  if (!realpath(program, watch.program) || pipe2(attached, O_CLOEXEC)) return -1;
  pid_t pid = fork();
  if (pid == 0) {
    close(attached[1]);
    prepare_child();
    if (read(attached[0], &(char){0}, 1) == 1 && install_filter() == 0) execv(program, argv);
    _exit(127);
  }
  const int options = PTRACE_O_EXITKILL | PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACESECCOMP | PTRACE_O_TRACEEXEC |
                      PTRACE_O_TRACECLONE | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK;
  // A kernel before 4.7 cannot wait for threads in this way.
  if (pid > 0 && waitid(P_PID, pid, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0 &&
      setpgid(pid, pid) == 0 && trace(PTRACE_SEIZE, pid, 0, options) == 0)
    watch.incomplete = write(attached[1], "", 1) != 1;
  close(attached[0]), close(attached[1]);
  return pid;
}

// The result is valid until the next call.
static const char *in_proc(pid_t thread, const char *name) {
  static char path[PATH_MAX + 64];
  snprintf(path, sizeof path, "/proc/%d/%s", thread, name);
  return path;
}

static ssize_t read_proc(pid_t thread, const char *name, uint64_t offset, void *bytes, size_t length) {
  int file = open(in_proc(thread, name), O_RDONLY);
  ssize_t count = lseek(file, offset, SEEK_SET) == -1 ? -1 : read(file, bytes, length);
  close(file);
  return count;
}

// Pipes and sockets have no path, and the kernel's own folders hold no data of the program's.
static int is_stored_file(const char *path) {
  const char *const folders[] = {"/proc", "/sys", "/dev"};
  for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
    size_t length = strlen(folders[i]);
    if (strncmp(path, folders[i], length) == 0 && (path[length] == '/' || !path[length])) return 0;
  }
  return *path == '/' && strncmp(path, "/memfd:", 7) != 0;
}

static int compare_paths(const void *one, const void *other) { return strcmp(one, other); }

static int is_news(const char *path) {
  return is_stored_file(path) && strcmp(path, watch.program) != 0 && !tfind(path, &watch.paths, compare_paths);
}

// Like the other note_ functions, it returns 0 if it cannot list the file.
static int note_path(const char *path) {
  if (++watch.files > MOST_FILES || (watch.pathBytes += strlen(path)) > MOST_PATH_BYTES) return 0;
  char *kept = strdup(path);
  if (!kept || !tsearch(kept, &watch.paths, compare_paths)) return 0;
  fputs("read\t", stdout);
  for (const char *next = path; *next; next++)
    printf((*next >= '-' && *next <= '9') || (*next >= 'a' && *next <= 'z') ? "%c" : "%%%02x", (unsigned char)*next);
  putchar('\n');
  return 1;
}

// Lists a name as the program gave it. That a file is absent, how large it is and where a link leads are input too.
static int note_name(pid_t thread, int folder, uint64_t address) {
  char name[PATH_MAX + 1] = "", start[32] = "cwd", path[2 * PATH_MAX + 2] = "";
  read_proc(thread, "mem", address, name, PATH_MAX);
  if (!*name) return 1;
  if (*name != '/') {
    if (folder != AT_FDCWD) snprintf(start, sizeof start, "fd/%d", folder);
    ssize_t length = readlink(in_proc(thread, start), path, PATH_MAX);
    if (length < 0 || length == PATH_MAX) return 0;
    if (length > 1) path[length] = '/';
  }
  strcat(path, name);
  // Resolving a path asks about every folder on its way, and says nothing of what is in them.
  struct stat file;
  return !is_news(path) || (stat(path, &file) == 0 && !S_ISREG(file.st_mode)) || note_path(path);
}

// Lists the file that a link in /proc leads to.
static int note_link(const char *link) {
  char path[PATH_MAX];
  ssize_t length = readlink(link, path, sizeof path);
  if (length < 0 || length == sizeof path) return 0;
  path[length] = 0;
  if (!is_news(path)) return 1;
  // In another mount namespace, the same path can name another file. Only root may follow the
  // links of mapped files.
  struct stat named, opened;
  if (stat(path, &named)) return 0;
  if (stat(link, &opened) == 0 && (named.st_dev != opened.st_dev || named.st_ino != opened.st_ino)) return 0;
  return note_path(path);
}

static int note_descriptor(pid_t thread, int descriptor) {
  char name[32];
  snprintf(name, sizeof name, "fd/%d", descriptor);
  return note_link(in_proc(thread, name));
}

// The kernel opens an executable and its loader by itself.
static int note_mapped_files(pid_t pid) {
  DIR *mappings = opendir(in_proc(pid, "map_files"));
  if (!mappings) return 0;
  int noted = 1;
  for (struct dirent *entry; noted && (entry = readdir(mappings));) {
    char name[NAME_MAX + 16];
    snprintf(name, sizeof name, "map_files/%s", entry->d_name);
    if (*entry->d_name != '.') noted = note_link(in_proc(pid, name));
  }
  closedir(mappings);
  return noted;
}

// A script is not mapped, and its interpreter need not open it.
static int note_executed_file(pid_t pid) {
  struct {
    unsigned long key, value;
  } vector[64] = {{0}};
  char name[PATH_MAX + 8] = "cwd/", *given = name + strlen(name);
  read_proc(pid, "auxv", 0, vector, sizeof vector);
  for (size_t i = 0; i < sizeof vector / sizeof *vector; i++)
    if (vector[i].key == AT_EXECFN) read_proc(pid, "mem", vector[i].value, given, PATH_MAX);
  if (!*given) return 0;
  if (*given == '/' && !is_stored_file(given)) return 1;
  int file = open(*given == '/' ? given : in_proc(pid, name), O_PATH);
  int noted = file >= 0 && note_descriptor(getpid(), file);
  close(file);
  return noted;
}

static int note_program(pid_t pid) {
  watch.began = 1;
  // A traced program gains no privileges from its file.
  struct stat file;
  const char *executable = in_proc(pid, "exe");
  if (stat(executable, &file) || file.st_mode & (S_ISUID | S_ISGID) ||
      getxattr(executable, "security.capability", NULL, 0) > 0) {
    watch.disturbed = 1;
    return 0;
  }
  return note_mapped_files(pid) && note_executed_file(pid);
}

// A file that the call creates or empties holds no input.
static int opens_to_read(uint64_t flags) {
  return !(flags & (O_WRONLY | O_PATH | O_TRUNC)) && (flags & (O_CREAT | O_EXCL)) != (O_CREAT | O_EXCL) &&
         (flags & O_TMPFILE) != O_TMPFILE;
}

// Sets `resume` so that the thread stops again, if the call's result is needed.
static int note_call(pid_t thread, int *resume) {
  struct call call = {0};
  if (trace(GET_CALL, thread, sizeof call, (uintptr_t)&call) < 0 || call.architecture != NATIVE_CALLS) return 0;
  for (const struct question *each = questions; each < questions + QUESTIONS; each++)
    if (call.number == each->number)
      return watch.incomplete ||
             note_name(thread, each->name ? (int)call.arguments[0] : AT_FDCWD, call.arguments[each->name]);
  uint64_t flags = 0;
  if (call.number == SYS_openat || call.number == SYS_open_by_handle_at) flags = call.arguments[2];
  else if (call.number == CALL_OPEN) flags = call.arguments[1];
  else if (call.number == CALL_OPENAT2) read_proc(thread, "mem", call.arguments[2], &flags, sizeof flags);
  // A ring can open files without any further call.
  else if (call.number == CALL_IO_URING_SETUP) return 0;
  else {
    // The program means to trace, as a leak checker does, and a process can have only one tracer.
    watch.disturbed = 1;
    return 0;
  }
  if (!opens_to_read(flags) || watch.incomplete) return 1;
  *resume = PTRACE_SYSCALL;
  if (call.number == SYS_open_by_handle_at) return 1;
  return call.number == SYS_openat || call.number == CALL_OPENAT2
             ? note_name(thread, call.arguments[0], call.arguments[1])
             : note_name(thread, AT_FDCWD, call.arguments[0]);
}

static int note_result(pid_t thread) {
  struct call call = {0};
  if (trace(GET_CALL, thread, sizeof call, (uintptr_t)&call) < 0) return 0;
  return call.result < 0 || note_descriptor(thread, call.result);
}

// Such a signal reaches only a traced program, where it can interrupt a call such as epoll_wait.
static int ignores(pid_t thread, int signal) {
  char status[8192] = "";
  read_proc(thread, "status", 0, status, sizeof status - 1);
  unsigned long long ignored = 0, caught = 0, bit = 1ull << (signal - 1);
  sscanf(strstr(status, "SigIgn:") ?: "", "SigIgn: %llx SigCgt: %llx", &ignored, &caught);
  return ignored & bit ||
         (!(caught & bit) && (signal == SIGCHLD || signal == SIGURG || signal == SIGWINCH || signal == SIGCONT));
}

static void serve_stop(pid_t thread, int status) {
  int event = status >> 8, signal = status & 0xff, resume = PTRACE_CONT, delivered = 0, noted = 1;
  watch.stops++;
  if (event == PTRACE_EVENT_SECCOMP) noted = note_call(thread, &resume);
  else if (event == PTRACE_EVENT_EXEC) noted = note_program(thread);
  // A program that a signal has stopped must stay so until another continues it.
  else if (event == PTRACE_EVENT_STOP && signal != SIGTRAP) resume = PTRACE_LISTEN;
  else if (signal == (SIGTRAP | 0x80)) noted = note_result(thread);
  else if (!event) delivered = signal;
  if (delivered && !watch.disturbed) watch.disturbed = ignores(thread, delivered);
  // A thread that was killed during its stop has read nothing since.
  if (trace(resume, thread, 0, delivered) == 0 && !noted) watch.incomplete = 1;
}

// Takes the place of has_ended, and lets the threads that have stopped go on.
static int watched_has_ended(pid_t pid) {
  for (int turn = 0; turn < 64; turn++) {
    siginfo_t next = {0}, stop = {0};
    if (waitid(P_ALL, 0, &next, WEXITED | WNOHANG | WNOWAIT | __WALL)) return has_ended(pid);
    if (!next.si_pid) return 0;
    if (next.si_code == CLD_TRAPPED) {
      waitid(P_PID, next.si_pid, &stop, WSTOPPED | WNOHANG | __WALL);
      if (stop.si_pid) serve_stop(stop.si_pid, stop.si_status);
    } else if (next.si_pid == pid) return 1;
    else waitpid(next.si_pid, NULL, WNOHANG | __WALL);
  }
  // The caller must see to the deadline and the output. This signal ends its next wait at once.
  raise(SIGCHLD);
  return 0;
}

static void report_watch(int timedOut) {
  int disturbed = !watch.began || watch.disturbed || (timedOut && watch.stops > HARMLESS_STOPS);
  printf("watched %x %x %zx\t\n", watch.began && !watch.incomplete, disturbed, watch.files);
}
