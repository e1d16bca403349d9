// What a counter knows of the heap. Each platform's header supplies, as inline functions:
//   state_of, block_size, each_block (in address order), reserve, scan_roots,
//   superclass_of, references_to, element_stride, is_side_table, birthplace_of and name_type.
#pragma once
#include "support.h"

enum { BLOCK = 1, OBJECT = 2, REACHED = 4 };

struct object { const struct type *type; uintptr_t references; };
typedef void scanner(const void *start, size_t size);

#ifdef SWIFTMARK_EMBEDDED
#include "heap-embedded.h"
#else
#include "heap-full.h"
#endif

// Defined by the traced build alone.
__attribute__((weak)) void swiftmark_charge(int counter, void *object, uint32_t times);
__attribute__((weak)) void swiftmark_report_sites(void);

void swiftmark_mark_reachable(void);
// Sets LIVE, LEAKS and HELD from the objects themselves.
void swiftmark_survey_objects(int64_t *counters);
