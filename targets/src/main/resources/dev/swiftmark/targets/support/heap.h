// What a counter knows of the heap. Each platform's header supplies, as inline functions:
//   state_of, block_size, note_block, asked_size, origin_of, set_origin, each_block (in address order),
//   reserve, scan_roots, superclass_of, references_to, references_within_deinit, is_task, element_stride,
//   is_side_table, side_table_of, tally_of, birthplace_of and name_type.
#pragma once
#include "heap-survivors.h"

// The bits of a block's state. The others belong to leaks.c. DOUBTED means something only with REACHED.
enum { BLOCK = 1, OBJECT = 2, REACHED = 4, DOUBTED = 32 };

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

static inline int is_alive(char *block, uint8_t state) {
  return state & OBJECT && references_to((struct object *)block);
}

// The functions that have not returned, in all threads.
struct frames {
  void (*scan)(scanner *);
  // A few locals may be nowhere in memory.
  int mayHaveLostLocals;
  // A thread could not be read, and may hold anything whose references are not all found.
  int missesThread;
  // They are a benchmark block's, and so can hold stale words of its last operation.
  int ranTheOperations;
  // The program continues after the scan, which must then leave every object as it was.
  int goOn;
};

// Sets REACHED and DOUBTED. While it runs, the counter carries out no retain or release of the calling thread's,
// and passes each to swiftmark_overhear.
void swiftmark_mark_reachable(const struct frames *frames);
void swiftmark_overhear(int counter, void *object, uint32_t times);
