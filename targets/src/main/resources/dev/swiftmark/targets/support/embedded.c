// What Embedded Swift expects of any platform.
#include "support.h"

// Swift seeds hashing from here. A fixed sequence makes every run do the same work.
void arc4random_buf(void *buffer, size_t size) {
  static uint32_t state = 1;
  for (uint8_t *byte = buffer; size--; *byte++ = state >> 24) state ^= state << 13, state ^= state >> 17, state ^= state << 5;
}

uintptr_t __stack_chk_guard = 0x5a5a5a5a;
void __stack_chk_fail(void) { __builtin_trap(); }
