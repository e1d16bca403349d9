// Lets a host in JavaScript or Java have `benchmark` blocks. The clock stays on this side.
#include "support.h"
#include "Barriers.h"

enum { WARMUP_NANOSECONDS = 200000000, LARGEST_WARMUP_BATCH = 1 << 14 };

// Before it is timed, a block runs until the host's compiler has had time to optimize it.
static int32_t next_batch(void) {
  static uint64_t warmAt;
  static int32_t size = 1;
  const char *task = swiftmark_task();
  if (!warmAt) warmAt = task && *task == 't' ? swiftmark_clock() + WARMUP_NANOSECONDS : 1;
  if (size && swiftmark_clock() < warmAt) return size < LARGEST_WARMUP_BATCH ? size *= 2 : size;
  size = 0;
  return swiftmark_next_batch();
}

#ifdef __wasm__

// The host runs within main, so that launch, counts and the end are taken as in any other module.
__attribute__((import_module("swiftmark"), import_name("run_host"))) void run_host(char *name, int room);

static char name[RECORD_LIMIT];

int main(int argc, char **argv) { return (void)argc, (void)argv, run_host(name, sizeof name), 0; }

__attribute__((export_name("swiftmark_enter"))) int enter_named(void) { return swiftmark_enter(name); }
__attribute__((export_name("swiftmark_next_batch"))) int32_t next_host_batch(void) { return next_batch(); }

#else

// JNI fixes the places in its table of functions, so no JDK's header is needed for the target.
enum { GET_BYTE_ARRAY_ELEMENTS = 184, RELEASE_BYTE_ARRAY_ELEMENTS = 192, JNI_ABORT = 2, JNI_VERSION_1_6 = 0x10006 };

// Only the launch build has it, and ends there: with the library loaded, and the host yet to begin.
__attribute__((weak)) int WRAP_MAIN(int, char **);
int main(void) { return 0; }
int JNI_OnLoad(void) { return WRAP_MAIN ? WRAP_MAIN(0, 0) : JNI_VERSION_1_6; }

_Noreturn void __real_swiftmark_exit(void);
void Java_Swiftmark_end(void) { swiftmark_record("end", 0, 0, ""); }
_Noreturn void __wrap_swiftmark_exit(void) { Java_Swiftmark_end(), __real_swiftmark_exit(); }

uint8_t Java_Swiftmark_enter(void ***jni, void *type, void *name) {
  const char *text = ((const char *(*)(void *, void *, void *))(*jni)[GET_BYTE_ARRAY_ELEMENTS])(jni, name, 0);
  int runs = swiftmark_enter(text);
  ((void (*)(void *, void *, const char *, int32_t))(*jni)[RELEASE_BYTE_ARRAY_ELEMENTS])(jni, name, text, JNI_ABORT);
  return (void)type, runs != 0;
}

int32_t Java_Swiftmark_nextBatch(void) { return next_batch(); }

#endif
