// ARMv6-M has no atomic instructions, so compilers call these functions, as for every retain and release.
// A board has one core, on which masking the interrupts is enough. A firmware's own definitions win.
#include "support.h"

static inline uint32_t mask_interrupts(void) {
  uint32_t before;
  __asm__ volatile("mrs %0, primask; cpsid i" : "=r"(before) : : "memory");
  return before;
}

static inline void restore_interrupts(uint32_t before) {
  __asm__ volatile("msr primask, %0" : : "r"(before) : "memory");
}

// The compiler reserves these names, so each function gets its own through a label.
#define ATOMIC(result, name, ...)                                            \
  __attribute__((weak)) result name(__VA_ARGS__) __asm__("__atomic_" #name); \
  result name(__VA_ARGS__)

#define UPDATE(name, type, updated)                        \
  ATOMIC(type, name, volatile type *place, type operand) { \
    uint32_t interrupts = mask_interrupts();               \
    type old = *place;                                     \
    *place = (updated);                                    \
    restore_interrupts(interrupts);                        \
    return old;                                            \
  }

#define OPERATIONS(size, type)                                                                 \
  ATOMIC(type, load_##size, volatile type *place) {                                            \
    uint32_t interrupts = mask_interrupts();                                                   \
    type value = *place;                                                                       \
    restore_interrupts(interrupts);                                                            \
    return value;                                                                              \
  }                                                                                            \
  ATOMIC(_Bool, compare_exchange_##size, volatile type *place, type *expected, type desired) { \
    uint32_t interrupts = mask_interrupts();                                                   \
    type old = *place;                                                                         \
    _Bool matches = old == *expected;                                                          \
    if (matches) *place = desired;                                                             \
    restore_interrupts(interrupts);                                                            \
    *expected = old;                                                                           \
    return matches;                                                                            \
  }                                                                                            \
  UPDATE(store_##size, type, operand)                                                          \
  UPDATE(exchange_##size, type, operand)                                                       \
  UPDATE(fetch_add_##size, type, old + operand)                                                \
  UPDATE(fetch_sub_##size, type, old - operand)                                                \
  UPDATE(fetch_and_##size, type, old &operand)                                                 \
  UPDATE(fetch_or_##size, type, old | operand)                                                 \
  UPDATE(fetch_xor_##size, type, old ^ operand)

OPERATIONS(1, uint8_t)
OPERATIONS(2, uint16_t)
OPERATIONS(4, uint32_t)
OPERATIONS(8, uint64_t)
