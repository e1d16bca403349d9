// Start-up for AArch64 at EL1.
#include "board.h"

#define READ(name)                                         \
  ({                                                       \
    uint64_t value;                                        \
    __asm__ volatile("isb; mrs %0, " #name : "=r"(value)); \
    value;                                                 \
  })
#define WRITE(name, value) __asm__ volatile("msr " #name ", %0; isb" : : "r"((uint64_t)(value)))

enum { BREAKPOINT = 0x3c };

uintptr_t semihost(uintptr_t operation, const void *argument) {
  register uintptr_t x0 __asm__("x0") = operation;
  register const void *x1 __asm__("x1") = argument;
  __asm__ volatile("hlt 0xf000" : "+r"(x0) : "r"(x1) : "memory");
  return x0;
}

// QEMU is started so that a tick and an instruction both take 16 ns.
uint64_t swiftmark_clock(void) { return READ(cntvct_el0); }

__attribute__((used)) static void report_fault(uintptr_t stackPointer) {
  board_fault(READ(esr_el1) >> 26 == BREAKPOINT ? TRAP : HARD_FAULT, READ(elr_el1), stackPointer);
}

// Without the MMU all memory is device memory, which forbids unaligned access. The first 4 GiB map
// to themselves in blocks of 512 MiB; the block that ends where RAM begins is read-only.
#define BLOCK(n) ((uint64_t)(n) << 29 | 0x701 | (((uint64_t)(n) + 1) << 29 == RAM_ORIGIN ? 0x80 : 0))
_Alignas(64) static const uint64_t blocks[] = {BLOCK(0), BLOCK(1), BLOCK(2), BLOCK(3),
                                               BLOCK(4), BLOCK(5), BLOCK(6), BLOCK(7)};

void swiftmark_reset(void);

__attribute__((used)) static void reset(void) {
  enum {
    FLOATING_POINT = 3 << 20,
    NORMAL_MEMORY = 0xff,
    ONE_TABLE_OF_64K_PAGES = 1 << 23 | 1 << 14 | 32,
    MMU = 1,
    CHECK_ALIGNMENT = 2
  };
  WRITE(vbar_el1, swiftmark_reset);
  WRITE(cpacr_el1, FLOATING_POINT);
  WRITE(mair_el1, NORMAL_MEMORY);
  WRITE(tcr_el1, ONE_TABLE_OF_64K_PAGES);
  WRITE(ttbr0_el1, blocks);
  WRITE(sctlr_el1, (READ(sctlr_el1) | MMU) & ~CHECK_ALIGNMENT);
  board_start();
}

// The image's start doubles as the vector table, of which only the entry at 0x200 is ever taken.
__asm__(
    ".section .start, \"ax\"; .global swiftmark_reset\n"
    "swiftmark_reset: ldr x0, =__stack_top; mov sp, x0; b reset; .ltorg\n"
    ".org 0x200; mov x0, sp; ldr x1, =__stack_top; mov sp, x1; b report_fault; .ltorg\n"
    ".text");
