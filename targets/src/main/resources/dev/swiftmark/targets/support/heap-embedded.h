// heap.h for Embedded Swift, whose heap is one small range with a state for each 16 bytes.
#pragma once

enum { GRANULE = 16, SPARE_BLOCKS = 0, SHARED_TAIL = 0 };

#define UNTAGGED(pointer) ((uintptr_t)(pointer))
#define ADDRESS_IN(word) ((word) & (uintptr_t)0x00ffffffffffffff & -sizeof(void *))

// Precedes each block.
struct header {
  void *allocation;
  size_t size : 8 * sizeof(size_t) - 3, origin : 3;
  uint32_t site, tally;
};

// `first` is in granules, so that the scan of the globals does not take it for a pointer.
extern struct states {
  uint8_t *states;
  uintptr_t first, used;
} swiftmark_heap;
void *sbrk(intptr_t);

// Memory that was never used is zero, in QEMU and in Wasm.
static inline void *reserve(size_t size) { return sbrk(size); }

static inline uint8_t *state_of(const void *block) {
  uintptr_t granule = (uintptr_t)block / GRANULE - swiftmark_heap.first;
  if ((uintptr_t)block % GRANULE || granule >= swiftmark_heap.used) return NULL;
  return swiftmark_heap.states[granule] ? &swiftmark_heap.states[granule] : NULL;
}

static inline size_t block_size(void *block) { return ((struct header *)block)[-1].size; }

static inline size_t asked_size(void *block) { return block_size(block); }
static inline enum origin origin_of(void *block) { return ((struct header *)block)[-1].origin; }
static inline void set_origin(void *block, enum origin origin) { ((struct header *)block)[-1].origin = origin; }

static inline void note_block(void *block, size_t size, enum origin origin) {
  ((struct header *)block)[-1].size = size, set_origin(block, origin);
}

static inline size_t each_block(int (*visit)(char *block, uint8_t state)) {
  size_t accepted = 0;
  for (uintptr_t granule = 0; granule < swiftmark_heap.used; granule++) {
    uint8_t state = swiftmark_heap.states[granule];
    if (state) accepted += visit((char *)((swiftmark_heap.first + granule) * GRANULE), state);
  }
  return accepted;
}

#ifdef __wasm__
#include "heap-wasm-globals.h"
#else
extern char __data_start[], __bss_end[];

static inline void remember_globals(void) {}
static inline void scan_roots(scanner *scan) { scan(__data_start, __bss_end - __data_start); }
#endif

// A program holds only the types that it uses.
#define STDLIB_TYPE(name) __asm__("$es" name "CN") __attribute__((weak))

struct type {
  const struct type *superclass;
  const void *destructor;
};

static inline int is_task(const struct object *object) { return (void)object, 0; }

// A dead object that weak references keep has its size in the upper half of its type, where no address has bits.
static inline const void *superclass_of(const struct object *object) {
  return (uint64_t)(uintptr_t)object->type >> 32 ? NULL : object->type->superclass;
}

// The count is set to its highest value when an object is destroyed. Any bits above the 32 count weak references.
static inline size_t references_to(struct object *object) {
  uint32_t strong = object->references;
  return strong >= INT32_MAX ? 0 : strong;
}

// The runtime ignores a retain within a deinit.
static inline size_t references_within_deinit(struct object *object) { return (void)object, 0; }

// Types describe nothing here, but storage is exactly as large as its slots.
static inline size_t element_stride(const struct object *storage, int argument, size_t bytes, size_t slots) {
  (void)storage, (void)argument;
  return slots ? bytes / slots : 0;
}

static inline char *side_table_of(const struct object *object) { return (void)object, NULL; }
static inline int is_side_table(void *block) { return (void)block, 0; }

#define RAISE(level, to) ((level) = (to))
#define ADD(counter, amount) ((counter) += (amount))

static inline uint32_t *birthplace_of(void *block) { return &((struct header *)block)[-1].site; }
static inline uint32_t *tally_of(void *block) { return &((struct header *)block)[-1].tally; }

// Types have no names here, so the traced build lists their symbols.
extern const struct named {
  const struct type *type;
  const char *symbol;
} swiftmark_types[];

static inline void name_type(const struct type *type, char *buffer, size_t room) {
  const struct named *each = swiftmark_types;
  while (each->type && each->type != type) each++;
  for (const char *symbol = each->symbol; symbol && *symbol && room; room--) *buffer++ = *symbol++;
}
