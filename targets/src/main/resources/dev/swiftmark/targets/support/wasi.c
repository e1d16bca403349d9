// The platform layer of support.h for a WASI command module.
#include <stdlib.h>
#include <wasi/api.h>

#include "support.h"

enum { PAGE = 65536 };

uint64_t swiftmark_clock(void) {
  __wasi_timestamp_t now = 0;
  (void)!__wasi_clock_time_get(__WASI_CLOCKID_MONOTONIC, 1, &now);
  return now;
}

#ifndef SWIFTMARK_EMBEDDED
const char *swiftmark_task(void) { return getenv("SWIFTMARK_TASK"); }
#else
// The first argument. Reading the environment would link a constructor into every module.
const char *swiftmark_task(void) {
  static uint8_t text[8192];
  uint8_t *arguments[2];
  __wasi_size_t count, size;
  if (__wasi_args_sizes_get(&count, &size) || count != 2 || size > sizeof text || __wasi_args_get(arguments, text))
    return NULL;
  return (char *)arguments[1];
}
#endif

void swiftmark_write(const char *bytes, size_t length) {
  __wasi_size_t written;
  (void)!__wasi_fd_write(2, &(__wasi_ciovec_t){(const uint8_t *)bytes, length}, 1, &written);
}

int64_t swiftmark_peak_memory(void) { return (int64_t)__builtin_wasm_memory_size(0) * PAGE; }

static void say(const char *record) { swiftmark_write(record, __builtin_strlen(record)); }

void swiftmark_exit(void) {
  say(RECORD_PREFIX "end\t\n");
  _Exit(0);
}

__attribute__((destructor)) static void finish(void) {
  if (swiftmark_report_counts) swiftmark_report_counts();
  say(RECORD_PREFIX "end\t\n");
}

#ifdef SWIFTMARK_EMBEDDED
// To a runtime, a full heap looks like any other trap.
void *sbrk(intptr_t bytes) {
  uintptr_t page = __builtin_wasm_memory_grow(0, (bytes + PAGE - 1) / PAGE);
  if (page != UINTPTR_MAX) return (void *)(page * PAGE);
  _Static_assert(HEAP_FULL == 3, "the record below");
  say(RECORD_PREFIX "fault 3\t\n");
  _Exit(1);
}
#endif
