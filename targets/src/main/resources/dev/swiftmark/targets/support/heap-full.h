// heap.h for the full Swift runtime. There is a state for each 16 bytes of the address space, so a
// look-up is two loads and takes no lock, however many objects are alive.
#pragma once
#include "memory.h"

enum { GRANULE_BITS = 4, REGIONS = 1 << (ADDRESS_BITS - REGION_BITS), GRANULES = 1 << (REGION_BITS - GRANULE_BITS) };

enum { REGION_TABLES = GRANULES * (1 + 2 * sizeof(uint32_t) + sizeof(uint16_t)) + 2 * sizeof(size_t) };

// Blocks have started between granule GRANULES - fromEnd and granule last.
extern struct region {
  uint8_t *states;
  uintptr_t fromEnd, last;
} *swiftmark_regions;

// A bit for each region that is in use follows the regions.
static inline uint64_t *regions_in_use(void) { return (uint64_t *)(swiftmark_regions + REGIONS); }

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
  for (uintptr_t group = 0; swiftmark_regions && group < REGIONS / 64; group++) {
    for (uint64_t left = regions_in_use()[group]; left; left &= left - 1) {
      uintptr_t index = 64 * group + __builtin_ctzll(left);
      const struct region *region = &swiftmark_regions[index];
      const uint8_t *states = region->states;
      // Eight states are read at once, since most granules start no block.
      for (uintptr_t first = (GRANULES - region->fromEnd) & -8, last = region->last; first <= last; first += 8) {
        uint64_t eight;
        __builtin_memcpy(&eight, states + first, sizeof eight);
        for (eight &= 0x0101010101010101 * BLOCK; eight; eight &= eight - 1) {
          uintptr_t granule = first + __builtin_ctzll(eight) / 8;
          uint8_t state = states[granule];
          if (state) accepted += visit((char *)(index << REGION_BITS | granule << GRANULE_BITS), state);
        }
      }
    }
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

#define SWIFT __attribute__((swiftcall))
typedef SWIFT void destructor(struct object *__attribute__((swift_context)));

#ifdef __APPLE__
enum { HAS_OBJECTIVE_C = 1 };
#else
enum { HAS_OBJECTIVE_C = 0 };
#endif

enum { OPTIONAL_KIND = 0x202, CONTEXT_KIND = 0x400, BOX_KIND = 0x500, ERROR_KIND = 0x501, TASK_KIND = 0x502 };

// The table before a type's metadata, which says how its values are handled.
struct witnesses {
  void *copyBuffer, (*destroy)(void *value, const struct type *);
  void *(*copy)(void *to, void *from, const struct type *), *others[5];
  size_t size, stride;
  uint32_t flags;
};
enum { NOT_PLAIN_DATA = 0x10000, NOT_COPYABLE = 0x800000 };

static inline const struct witnesses *witnesses_of(const struct type *type) {
  return ((const struct witnesses *const *)type)[-1];
}

// It is NULL outside a task.
void *swiftmark_current_task(void);

static inline int is_task(const struct object *object) { return object->type->kind == TASK_KIND; }

// With Objective-C, a class's kind is the address of its metaclass.
static inline int is_class(const struct type *type) { return type->kind == 0 || type->kind > 2047; }

_Bool swift_isDeallocating(void *);
size_t swift_retainCount(void *);

static inline const void *superclass_of(const struct object *object) {
  return is_class(object->type) ? object->type->superclass : NULL;
}

// An unowned reference keeps the memory of an object that is gone.
static inline size_t references_to(struct object *object) {
  enum { DEINIT_BIT = sizeof(void *) == 8 ? 32 : 8 };
  uintptr_t bits = object->references;
  // The top bit says that the counts are in a side table.
  if ((intptr_t)bits < 0) return swift_isDeallocating(object) ? 0 : swift_retainCount(object);
  return bits >> DEINIT_BIT & 1 ? 0 : (bits >> (DEINIT_BIT + 1)) + 1;
}

// The runtime frees an object only once its deinit has begun, or its count of unowned references is 0.
static inline int is_untouched_by_teardown(struct object *object) {
  enum { UNOWNED_BITS = sizeof(void *) == 8 ? 0xfffffffe : 0xfe };
  return (intptr_t)object->references >= 0 && object->references & UNOWNED_BITS && references_to(object);
}

// A deinit that is still running can have retained its object.
static inline size_t references_within_deinit(struct object *object) { return swift_retainCount(object) - 1; }

// A collection's generic arguments follow the superclass's part of its metadata.
static inline const struct type *element_type(const struct object *storage, int argument) {
  const struct type *base = storage->type->superclass;
  return ((const struct type **)((char *)storage->type + base->size - base->addressPoint))[argument];
}

static inline size_t element_stride(const struct object *storage, int argument, size_t bytes, size_t slots) {
  (void)bytes, (void)slots;
  return witnesses_of(element_type(storage, argument))->stride;
}

// A weak reference points to a side table, which points to its object, which points back.
static inline char *side_table_of(const struct object *object) {
  return (intptr_t)object->references < 0 ? (char *)UNTAGGED(object->references << __builtin_ctz(sizeof object)) : NULL;
}

static inline int is_side_table(void *block) {
  struct object *object = *(struct object **)block;
  return state_of(object) && side_table_of(object) == block;
}

#define ADD(counter, amount) __atomic_fetch_add(&(counter), amount, __ATOMIC_RELAXED)
#define RAISE(level, to) __atomic_fetch_max(&(level), to, __ATOMIC_RELAXED)

// The sites follow the states, in memory that only the traced build touches.
static inline uint32_t *birthplace_of(void *block) {
  uintptr_t address = UNTAGGED(block);
  return (uint32_t *)(swiftmark_regions[address >> REGION_BITS].states + GRANULES) +
         (address >> GRANULE_BITS) % GRANULES;
}

// The tallies of leaks.c follow the sites.
static inline uint32_t *tally_of(void *block) { return birthplace_of(block) + GRANULES; }

// The notes follow the tallies. One holds a block's origin and its size. A block whose size does not fit covers the
// next granules too, so their notes are free to hold it.
enum { ORIGIN_BITS = 3, LARGE = UINT16_MAX >> ORIGIN_BITS };

static inline uint16_t *note_of(void *block) {
  uintptr_t address = UNTAGGED(block);
  return (uint16_t *)(swiftmark_regions[address >> REGION_BITS].states + GRANULES * (1 + 2 * sizeof(uint32_t))) +
         (address >> GRANULE_BITS) % GRANULES;
}

static inline void note_block(void *block, size_t size, enum origin origin) {
  uint16_t *note = note_of(block);
  *note = (size < LARGE ? size : LARGE) << ORIGIN_BITS | origin;
  if (size >= LARGE) __builtin_memcpy(note + 1, &size, sizeof size);
}

static inline size_t asked_size(void *block) {
  const uint16_t *note = note_of(block);
  size_t size = *note >> ORIGIN_BITS;
  if (size == LARGE) __builtin_memcpy(&size, note + 1, sizeof size);
  return size;
}

static inline enum origin origin_of(void *block) { return *note_of(block) % (1 << ORIGIN_BITS); }
static inline void set_origin(void *block, enum origin origin) { *note_of(block) ^= origin_of(block) ^ origin; }

struct name {
  const char *text;
  size_t length;
};
SWIFT struct name swift_getTypeName(const struct type *, _Bool qualified);

// Only classes have names.
static inline void name_type(const struct type *type, char *buffer, size_t room) {
  struct name name = is_class(type) ? swift_getTypeName(type, 1) : (struct name){"", 0};
  __builtin_memcpy(buffer, name.text, name.length < room ? name.length : room);
}
