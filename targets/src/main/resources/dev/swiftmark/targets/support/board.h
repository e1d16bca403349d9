// What board.c and each architecture's start-up file give each other.
#pragma once
#include "support.h"

extern uintptr_t __stack_bottom[], __stack_top[];

// Called with a stack, and with the instruction count running.
_Noreturn void board_start(void);
// Called on a fresh stack. A fault with the old stack pointer near its end is an overflow.
_Noreturn void board_fault(int cause, uintptr_t address, uintptr_t stackPointer);

uintptr_t semihost(uintptr_t operation, const void *argument);

// The largest aligned range, up to 1 MiB, that ends where RAM begins. Writing to it faults.
#define GUARD_SIZE ((RAM_ORIGIN | 1u << 20) & -(RAM_ORIGIN | 1u << 20))

// Exactly two instructions a turn.
static inline void spin(uintptr_t turns) {
#if defined(__riscv)
  __asm__ volatile("1: addi %0, %0, -1; bnez %0, 1b" : "+r"(turns));
#else
  __asm__ volatile("1: subs %0, %0, #1; bne 1b" : "+r"(turns) : : "cc");
#endif
}
