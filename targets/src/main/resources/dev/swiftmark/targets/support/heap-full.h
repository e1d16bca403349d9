// heap.h for the full Swift runtime. There is a state for each 16 bytes of the address space, so a
// look-up is two loads and takes no lock, however many objects are alive.
#pragma once
#include "memory.h"

enum { GRANULE_BITS = 4, REGIONS = 1 << (ADDRESS_BITS - REGION_BITS), GRANULES = 1 << (REGION_BITS - GRANULE_BITS) };

enum { REGION_TABLES = GRANULES * (1 + sizeof(uint32_t)) };

// Blocks have started between granule GRANULES - fromEnd and granule last.
extern struct region { uint8_t *states; uintptr_t fromEnd, last; } *swiftmark_regions;

// The state of the heap block that starts exactly at this address; NULL for anything else.
static inline uint8_t *state_of(const void *block) {
  uintptr_t address = UNTAGGED(block);
  if ((uint64_t)address >> ADDRESS_BITS || address % (1 << GRANULE_BITS) || !swiftmark_regions) return NULL;
  uint8_t *states = swiftmark_regions[address >> REGION_BITS].states;
  uint8_t *state = states ? states + (address >> GRANULE_BITS) % GRANULES : NULL;
  return state && *state ? state : NULL;
}

static inline size_t each_block(int (*visit)(char *block, uint8_t state)) {
  size_t accepted = 0;
  for (uintptr_t index = 0; swiftmark_regions && index < REGIONS; index++) {
    const struct region *region = &swiftmark_regions[index];
    if (!region->states) continue;
    for (uintptr_t granule = GRANULES - region->fromEnd; granule <= region->last; granule++)
      if (region->states[granule]) accepted += visit((char *)(index << REGION_BITS | granule << GRANULE_BITS), region->states[granule]);
  }
  return accepted;
}

#define QUOTED(text) #text
#define PREFIXED(prefix) QUOTED(prefix)
#define STDLIB_TYPE(name) __asm__(PREFIXED(__USER_LABEL_PREFIX__) "$ss" name "CN")

struct type {
  uintptr_t kind;
  const struct type *superclass;
#ifdef __APPLE__
  uintptr_t objectiveC[3];
#endif
  uint32_t flags, instanceAddressPoint, instanceSize, alignment, size, addressPoint;
};

// With Objective-C, a class's kind is the address of its metaclass.
static inline int is_class(const struct type *type) { return type->kind == 0 || type->kind > 2047; }

_Bool swift_isDeallocating(void *);
size_t swift_retainCount(void *);

static inline const void *superclass_of(const struct object *object) { return is_class(object->type) ? object->type->superclass : NULL; }

// An unowned reference keeps the memory of an object that is gone.
static inline size_t references_to(struct object *object) { return swift_isDeallocating(object) ? 0 : swift_retainCount(object); }

// A collection's generic arguments follow the superclass's part of its metadata.
static inline size_t element_stride(const struct object *storage, int argument, size_t bytes, size_t slots) {
  (void)bytes, (void)slots;
  const struct type *base = storage->type->superclass;
  const size_t ***arguments = (const size_t ***)((char *)storage->type + base->size - base->addressPoint);
  return arguments[argument][-1][9];
}

// A weak reference points to a side table, which points to its object, which points back.
static inline int is_side_table(void *block) {
  struct object *object = *(struct object **)block;
  return state_of(object) && UNTAGGED(object->references << __builtin_ctz(sizeof block)) == (uintptr_t)block;
}

#define THREAD_LOCAL _Thread_local
#define ADD(counter, amount) __atomic_fetch_add(&(counter), amount, __ATOMIC_RELAXED)

// The sites follow the states, in memory that only the traced build touches.
static inline uint32_t *birthplace_of(void *block) {
  uintptr_t address = UNTAGGED(block);
  return (uint32_t *)(swiftmark_regions[address >> REGION_BITS].states + GRANULES) + (address >> GRANULE_BITS) % GRANULES;
}

struct name { const char *text; size_t length; };
__attribute__((swiftcall)) struct name swift_getTypeName(const struct type *, _Bool qualified);

// Only classes have names.
static inline void name_type(const struct type *type, char *buffer, size_t room) {
  struct name name = is_class(type) ? swift_getTypeName(type, 1) : (struct name){"", 0};
  __builtin_memcpy(buffer, name.text, name.length < room ? name.length : room);
}
