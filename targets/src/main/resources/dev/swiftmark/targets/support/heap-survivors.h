// What a scan of the heap found, block by block. The counter sums it, and sites.c charges it to lines.
//
// Every live heap block, Swift object or not, has a slot for the site that allocated it: birthplace_of(block).
// The counter never touches that slot. The traced build fills it in swiftmark_charge_block, and reads it back
// through swiftmark_each_survivor.
#pragma once
#include "support.h"

// When a block was allocated, which decides whether its loss is held against the code that is measured.
enum origin {
  // Before main, by the scan or by the loader; or it was lost before a benchmark block began. It is a root.
  EXCUSED,
  // The system keeps it for reuse, and what it still holds means nothing.
  SPARE,
  // Before a benchmark block's first measured operation.
  EARLIER,
  // By set-up, tear-down or `unmeasured`.
  UNMEASURED,
  // By the program, or by a measured operation.
  MEASURED,
};

enum fate { REACHABLE, IN_DOUBT, LEAKED };

struct survivor {
  void *block;
  // As many as were asked for.
  size_t bytes;
  // Whether it is a Swift object that still has references, and so a type.
  int isObject;
  enum fate fate;
};

// Visits, in address order, what the measured code allocated and has not freed, and what it lost or may have lost of
// earlier blocks. The LEAKED are exactly those of `leaks` (if isObject) and of `leaked-bytes`. It may be called from
// swiftmark_report_sites. At a benchmark block's first report it visits nothing, so its last needs no subtraction.
void swiftmark_each_survivor(void (*visit)(const struct survivor *));

// Sets LIVE, HELD and the figures of what is leaked or in doubt, from the blocks themselves.
void swiftmark_survey_heap(int64_t *counters);

// After a scan, makes what is reachable EARLIER and the rest EXCUSED.
void swiftmark_excuse_losses(void);

// Whether what happens now is in the figures: from main on, but in a benchmark block that has begun to be counted, only
// in its measured work. The counter defines swiftmark_measuring to keep this up to date.
extern int swiftmark_is_counting;

// Defined by the traced build alone, and called whether or not the counter is counting. A new block is charged first,
// and may then be charged as one of ALLOCATIONS too. None may allocate from the heap.
__attribute__((weak)) void swiftmark_charge_block(void *block, size_t bytes);
__attribute__((weak)) void swiftmark_charge_free(void *block, size_t bytes);
__attribute__((weak)) void swiftmark_charge(int counter, uint32_t times);
__attribute__((weak)) void swiftmark_trace_operation(void);
__attribute__((weak)) void swiftmark_end_trace(void);
__attribute__((weak)) void swiftmark_report_sites(void);
