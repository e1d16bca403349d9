// What Embedded Swift expects of any platform.
#include "support.h"

// What SWIFT_DETERMINISTIC_HASHING does elsewhere. Without it a table's seed is its address, and
// any edit, or the counter itself, changes which keys collide.
extern intptr_t hashingOnce __asm__("$es32_swift_stdlib_Hashing_parameters_Wz") __attribute__((weak));
extern struct {
  uint64_t seeds[2];
  _Bool deterministic;
} hashing __asm__("$es32_swift_stdlib_Hashing_parametersSo06_SwiftC10ParametersVvp") __attribute__((weak));

#ifdef __wasm__
__attribute__((constructor))
#endif
void swiftmark_fix_hashing(void) {
  if (&hashingOnce && &hashing) hashingOnce = -1, hashing.deterministic = 1;
}

// Swift's random numbers come from here. A fixed sequence makes every run do the same work.
__attribute__((weak)) void arc4random_buf(void *buffer, size_t size) {
  static uint32_t state = 1;
  for (uint8_t *byte = buffer; size--; *byte++ = state >> 24)
    state ^= state << 13, state ^= state >> 17, state ^= state << 5;
}

// A firmware often has these of its own, which then win.
__attribute__((weak)) uintptr_t __stack_chk_guard = 0x5a5a5a5a;
__attribute__((weak)) void __stack_chk_fail(void) { __builtin_trap(); }
