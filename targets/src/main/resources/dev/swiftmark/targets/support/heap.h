// What a counter knows of the heap. Each platform's header supplies, as inline functions:
//   state_of, block_size, each_block (in address order), reserve, scan_roots, superclass_of,
//   references_to, references_within_deinit, is_task, element_stride, is_side_table, tally_of,
//   birthplace_of and name_type.
#pragma once
#include "support.h"

// The bits of a block's state. Those above REACHED belong to leaks.c.
enum { BLOCK = 1, OBJECT = 2, REACHED = 4 };

struct object {
  const struct type *type;
  uintptr_t references;
};
typedef void scanner(const void *start, size_t size);

#ifdef SWIFTMARK_EMBEDDED
#include "heap-embedded.h"
#else
#include "heap-full.h"
#endif

// Defined by the traced build alone.
__attribute__((weak)) void swiftmark_charge(int counter, void *object, uint32_t times);
__attribute__((weak)) void swiftmark_report_sites(void);

// The functions that had not returned when the program ended, in all threads.
struct frames {
  void (*scan)(scanner *);
  int exist;
  // The compiler keeps no local across a call of exit, which it knows never to return.
  int mayHaveLostLocals;
};

// Sets REACHED. While it runs, the counter carries out no retain or release of the calling thread's,
// and passes each to swiftmark_overhear.
void swiftmark_mark_reachable(const struct frames *frames);
void swiftmark_overhear(int counter, void *object, uint32_t times);

// Sets LIVE, LEAKS and HELD from the objects themselves.
void swiftmark_survey_objects(int64_t *counters);
