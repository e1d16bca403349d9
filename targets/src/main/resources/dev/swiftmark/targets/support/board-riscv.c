// Start-up for RV32 in machine mode.
#include "board.h"

#define READ(name)                                     \
  ({                                                   \
    uintptr_t value;                                   \
    __asm__ volatile("csrr %0, " #name : "=r"(value)); \
    value;                                             \
  })
#define WRITE(name, value) __asm__ volatile("csrw " #name ", %0" : : "r"(value))

enum { ILLEGAL_INSTRUCTION = 2, BREAKPOINT = 3 };

// The three instructions must be uncompressed and on one page.
__attribute__((naked, aligned(16))) uintptr_t semihost(uintptr_t operation, const void *argument) {
  __asm__(".option push; .option norvc; slli zero, zero, 0x1f; ebreak; srai zero, zero, 7; .option pop; ret");
}

uint64_t swiftmark_clock(void) {
  for (;;) {
    uint32_t high = READ(minstreth), low = READ(minstret);
    if (high == READ(minstreth)) return (uint64_t)high << 32 | low;
  }
}

__attribute__((used)) static void report_fault(uintptr_t stackPointer) {
  uintptr_t cause = READ(mcause), address = READ(mepc);
  int inProgram = address - FLASH_ORIGIN < FLASH_SIZE;
  board_fault(inProgram && (cause == ILLEGAL_INSTRUCTION || cause == BREAKPOINT) ? TRAP : HARD_FAULT, address,
              stackPointer);
}

__attribute__((naked, aligned(4))) static void on_fault(void) {
  __asm__("mv a0, sp; la sp, __stack_top; j report_fault");
}

__attribute__((used)) static void reset(void) {
  enum { LOCKED_READ_AND_RUN = 0x9d };
  WRITE(mtvec, on_fault);
  WRITE(pmpaddr0, (RAM_ORIGIN - GUARD_SIZE) >> 2 | ((GUARD_SIZE >> 3) - 1));
  WRITE(pmpcfg0, LOCKED_READ_AND_RUN);
  board_start();
}

__attribute__((naked, section(".start"))) void swiftmark_reset(void) { __asm__("la sp, __stack_top; tail reset"); }
