// Start-up for ARMv6-M and ARMv7-M. It uses only the core's own SysTick and MPU, so it suits any such machine.
#include "board.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define SYSTICK_CONTROL REGISTER(0xe000e010)
#define SYSTICK_RELOAD REGISTER(0xe000e014)
#define SYSTICK_VALUE REGISTER(0xe000e018)
#define FAULT_STATUS REGISTER(0xe000ed28)
#define COPROCESSOR_ACCESS REGISTER(0xe000ed88)
#define MPU_TYPE REGISTER(0xe000ed90)
#define MPU_CONTROL REGISTER(0xe000ed94)
#define MPU_BASE REGISTER(0xe000ed9c)
#define MPU_ATTRIBUTES REGISTER(0xe000eda0)

enum {
  TICK_BITS = 24,
  TICK_MASK = (1 << TICK_BITS) - 1,
  STOPPED = 4,
  RUNNING = 7,
  WRAP_INSTRUCTIONS = 5,
  UNDEFINED_INSTRUCTION = 1 << 16
};

__attribute__((used)) static volatile uint32_t wraps;

uintptr_t semihost(uintptr_t operation, const void *argument) {
  register uintptr_t r0 __asm__("r0") = operation;
  register const void *r1 __asm__("r1") = argument;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
  return r0;
}

__attribute__((naked)) static void on_wrap(void) {
  __asm__("ldr r0, =wraps; ldr r1, [r0]; adds r1, #1; str r1, [r0]; bx lr");
}

static void start_ticks(void) { SYSTICK_VALUE = 0, SYSTICK_CONTROL = RUNNING; }

static uint32_t stop_ticks(void) {
  SYSTICK_CONTROL = STOPPED;
  return -SYSTICK_VALUE & TICK_MASK;
}

// QEMU gives each instruction 1,024 ns, so a tick rate of 100 kHz is 64 ticks in 625 instructions.
// Ticks stand still while they are converted, and each interval is rounded on its own.
uint64_t swiftmark_clock(void) {
  static uint64_t instructions;
  static uint32_t ticksIn625;
  uint32_t ticks = stop_ticks();
  if (!ticksIn625) {
    start_ticks(), spin(31250);
    ticksIn625 = (stop_ticks() + 3200) / 6400 * 64;
  }
  for (; wraps; wraps--) {
    instructions += (1 << TICK_BITS) / ticksIn625 * 625 - WRAP_INSTRUCTIONS;
    ticks += (1 << TICK_BITS) % ticksIn625;
    instructions += ticks / ticksIn625 * 625, ticks %= ticksIn625;
  }
  instructions += ticks / ticksIn625 * 625 + (ticks % ticksIn625 * 625 + ticksIn625 / 2) / ticksIn625;
#ifndef __ARM_FEATURE_IDIV
  // A division is a call of varying length here, which the compiler must not move to where ticks run.
  __asm__ volatile("" : "+m"(instructions));
#endif
  start_ticks();
  return instructions;
}

__attribute__((used)) static void report_fault(const uintptr_t *frame) {
  int cause = FAULT_STATUS & UNDEFINED_INSTRUCTION ? TRAP : HARD_FAULT;
  uintptr_t address = frame >= __stack_bottom && frame < __stack_top ? frame[6] : 0;
#ifdef __ARM_ARCH_6M__
  // This core records no cause, but a trap is the instruction UDF.
  if (address && address - FLASH_ORIGIN < FLASH_SIZE && *(uint16_t *)address >> 8 == 0xde) cause = TRAP;
#endif
  board_fault(cause, address, (uintptr_t)frame);
}

__attribute__((naked)) static void on_fault(void) {
  __asm__("mov r0, sp; ldr r1, =__stack_bottom + 2048; mov sp, r1; bl report_fault");
}

void swiftmark_reset(void) {
#ifdef __ARM_PCS_VFP
  enum { FLOATING_POINT = 0xf << 20 };
  COPROCESSOR_ACCESS = FLOATING_POINT;
  __asm__ volatile("dsb; isb");
#endif
  SYSTICK_RELOAD = TICK_MASK;
  start_ticks();
#ifdef __ARM_ARCH_6M__
  // The Cortex-M0 has no MPU.
  if (!MPU_TYPE) board_start();
#endif
  enum { READ_ONLY = 6 << 24, REGION_0 = 1 << 4, WITH_DEFAULT_MAP = 5 };
  MPU_BASE = (RAM_ORIGIN - GUARD_SIZE) | REGION_0;
  MPU_ATTRIBUTES = READ_ONLY | (__builtin_ctz(GUARD_SIZE) - 1) << 1 | 1;
  MPU_CONTROL = WITH_DEFAULT_MAP;
  board_start();
}

__attribute__((section(".start"), used)) static const void *const vectors[16] = {__stack_top, swiftmark_reset,
                                                                                 [2 ... 14] = on_fault, [15] = on_wrap};
