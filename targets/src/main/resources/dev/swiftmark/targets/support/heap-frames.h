// The part of a counter that knows the frames of a thread which calls exit, or takes a benchmark block's reading.
#pragma once
#include "heap.h"

#ifdef __wasm__
enum { KEEPS_LOCALS_IN_MEMORY = 0 };
#else
enum { KEEPS_LOCALS_IN_MEMORY = 1 };
#endif

// Both are NULL if main returned, when no frame of the program's is left.
static char *exitingBottom, *exitingTop;

// It has a frame of its own, and may return for all that the compiler knows, so the callers' registers
// are saved there. The frames below, which hold the stale words of finished calls, are left out.
__attribute__((noinline)) static void call_below_registers(void (*volatile function)(int), int argument, char *top) {
#if defined(__arm__) && defined(SWIFTMARK_BOARD)
  // The builtin would also save the floating-point registers, whose unit is off. The frame saves r7.
  __asm__ volatile("" : : : "r4", "r5", "r6", "r8", "r9", "r10", "r11");
#else
  __builtin_unwind_init();
#endif
  char *volatile bottom = (char *)&bottom;
  exitingBottom = bottom, exitingTop = top;
  function(argument);
  exitingTop = NULL;
}

static void scan_exiting_frames(scanner *scan) {
  if (exitingTop > exitingBottom) scan(exitingBottom, exitingTop - exitingBottom);
}
