// The platform layer of support.h for a board under QEMU. Its clock counts instructions.
#include "board.h"

enum { WRITE_CHARACTER = 0x03, GET_COMMAND_LINE = 0x15, EXIT_EXTENDED = 0x20, APPLICATION_EXIT = 0x20026 };

extern uintptr_t __data_start[], __data_end[], __data_source[], __bss_end[];
extern char __tls_base[], __heap_base[], __heap_end[];
void _set_tls(void *), swiftmark_fix_hashing(void);
int main(int, char **);

static const uintptr_t UNUSED_STACK = 0xa5a5a5a5;
static char *heapTop = __heap_base;
static int64_t launch, started;

static int write_character(int character) { return semihost(WRITE_CHARACTER, &(char){character}), character; }

// What is weak here gives way to a firmware's own.
int putchar(int) __attribute__((weak, alias("write_character")));

void swiftmark_write(const char *bytes, size_t length) {
  while (length--) write_character(*bytes++);
}

const char *swiftmark_task(void) {
  static char text[48];
  return semihost(GET_COMMAND_LINE, (uintptr_t[]){(uintptr_t)text, sizeof text}) ? NULL : text;
}

static _Noreturn void halt(int status) {
  for (;;) semihost(EXIT_EXTENDED, (uintptr_t[]){APPLICATION_EXIT, status});
}

static _Noreturn void finish(int status, int whole) {
  int64_t instructions = swiftmark_clock() - started;
  volatile uintptr_t *deepest = __stack_bottom;
  while (*deepest == UNUSED_STACK) deepest++;
  int64_t record[] = {launch, instructions, heapTop - __heap_base, (char *)__stack_top - (char *)deepest};
  if (whole && swiftmark_report_counts) swiftmark_report_counts();
  swiftmark_record("end", record, 4, "");
  halt(status);
}

void exit(int status) { finish(status, 1); }
void swiftmark_exit(void) { finish(0, 0); }
__attribute__((weak)) void abort(void) { __builtin_trap(); }

void board_fault(int cause, uintptr_t address, uintptr_t stackPointer) {
  if (stackPointer < (uintptr_t)__stack_bottom + 256) cause = STACK_OVERFLOW;
  swiftmark_record("fault", (int64_t[]){cause, address}, 2, "");
  halt(1);
}

// Swift cannot go on without the memory, and would only trap.
void *sbrk(intptr_t bytes) {
  if (bytes < 0 || bytes > __heap_end - heapTop) board_fault(HEAP_FULL, 0, UINTPTR_MAX);
  return (heapTop += bytes) - bytes;
}

void board_start(void) {
  // Volatile, or the compiler would turn the loops into calls and link the C library's.
  volatile uintptr_t *word = __data_start;
  for (const uintptr_t *source = __data_source; word < __data_end;) *word++ = *source++;
  while (word < __bss_end) *word++ = 0;
  _set_tls(__tls_base);
#ifdef HAS_C_FILES
  extern void (*const __init_array_start[])(void), (*const __init_array_end[])(void);
  for (void (*const *constructor)(void) = __init_array_start; constructor < __init_array_end; constructor++)
    (*constructor)();
#endif
  launch = swiftmark_clock();

  swiftmark_fix_hashing();
  for (word = __stack_bottom; (char *)word < (char *)__builtin_frame_address(0) - 128;) *word++ = UNUSED_STACK;
  started = swiftmark_clock();
  exit(main(0, NULL));
}
