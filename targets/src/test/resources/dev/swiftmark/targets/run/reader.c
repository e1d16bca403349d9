// A program for SamplerTest, which does what its first argument says.
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void *read_file(void *name) { return close(open(name, O_RDONLY)), NULL; }

static void *hang(void *unused) {
  for (;;) pause();
  return unused;
}

static void start_thread(void *(*body)(void *)) { pthread_create(&(pthread_t){0}, NULL, body, NULL); }

static int child_status(void) {
  int status;
  waitpid(-1, &status, WUNTRACED);
  return status;
}

static int opens(void) {
  read_file("absent"), read_file("link"), read_file("link"), read_file("/proc/self/stat"), read_file("/dev/null");
  open("written", O_WRONLY), open("updated", O_RDWR), open("named", O_PATH),
      open("new", O_RDWR | O_CREAT | O_EXCL, 0600);
  openat(open("folder", O_RDONLY | O_DIRECTORY), "relative", O_RDONLY);
  if (chdir("folder")) return 1;
  pthread_t thread;
  pthread_create(&thread, NULL, read_file, "by-thread");
  pthread_join(thread, NULL);
  if (fork() == 0) read_file("by-child"), _exit(0);
  return child_status();
}

static int nest(int depth) {
  char name[201] = "";
  memset(name, 'n', 200);
  for (int level = 0; level < depth; level++)
    if (mkdir(name, 0700) || chdir(name)) return 1;
  open("a\n\t%\xff b", O_RDONLY | O_CREAT, 0600);
  // Java cannot delete a path that is longer than the system's limit.
  if (depth * 200 < 4096) return 0;
  unlink("a\n\t%\xff b");
  while (depth--)
    if (chdir("..") || rmdir(name)) return 1;
  return 0;
}

static int read_many(int files) {
  for (char name[16]; files--;) sprintf(name, "%d", files), close(open(name, O_RDONLY | O_CREAT, 0600)), unlink(name);
  return 0;
}

static volatile sig_atomic_t caught;
static void catch(int signal) { caught = signal; }

static int signals(void) {
  signal(SIGTRAP, catch), raise(SIGTRAP);
  pid_t child = fork();
  if (child == 0) raise(SIGSTOP), _exit(7);
  if (caught != SIGTRAP || !WIFSTOPPED(child_status())) return 1;
  usleep(20000);
  if (waitpid(child, NULL, WNOHANG)) return 2;
  kill(child, SIGCONT);
  return WEXITSTATUS(child_status()) != 7;
}

// The child's end interrupts this wait only under a tracer.
static int wait_through_a_signal(void) {
  if (fork() == 0) usleep(20000), _exit(0);
  return epoll_wait(epoll_create(1), &(struct epoll_event){0}, 1, 100);
}

static int trace_a_child(void) {
  if (fork() == 0) _exit(ptrace(PTRACE_TRACEME, 0, 0, 0) != 0);
  return child_status() != 0;
}

static int leave_a_stray(int thenHang) {
  int ready[2];
  if (pipe(ready)) return 1;
  if (fork() == 0) {
    setsid(), start_thread(hang);
    FILE *file = fopen("stray.part", "w");
    fprintf(file, "%d", getpid()), fclose(file), rename("stray.part", "stray");
    close(ready[1]), hang(NULL);
  }
  close(ready[1]), start_thread(hang);
  if (read(ready[0], &(char){0}, 1) == 0 && thenHang) hang(NULL);
  return 0;
}

int main(int argc, char **argv) {
  const char *what = argv[1];
  int number = argc > 2 ? atoi(argv[2]) : 0;
  if (!strcmp(what, "opens")) return opens();
  if (!strcmp(what, "nest")) return nest(number);
  if (!strcmp(what, "many")) return read_many(number);
  if (!strcmp(what, "signals")) return signals();
  if (!strcmp(what, "epoll")) return wait_through_a_signal();
  if (!strcmp(what, "trace")) return trace_a_child();
  if (!strcmp(what, "stray")) return leave_a_stray(number);
  if (!strcmp(what, "raise")) return raise(number);
  if (!strcmp(what, "fail-once")) return mkdir("failed", 0700) == 0;
  return number;
}
