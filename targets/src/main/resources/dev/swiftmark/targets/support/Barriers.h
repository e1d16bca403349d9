// The C half of the Swiftmark module. It includes nothing, so that it imports on bare metal too.
#pragma once

int swiftmark_enter(const void *_Nonnull name);
__INTPTR_TYPE__ swiftmark_next_batch(void);

// Emits no instruction, yet the optimizer must assume that all behind the address is read and changed.
static inline void swiftmark_escape(const void *_Nonnull address) { __asm__ volatile("" : : "r"(address) : "memory"); }

// Keeps a loop from being unrolled, merged or removed.
static inline __INTPTR_TYPE__ swiftmark_hide(__INTPTR_TYPE__ value) {
  __asm__ volatile("" : "+r"(value) : : "memory");
  return value;
}
