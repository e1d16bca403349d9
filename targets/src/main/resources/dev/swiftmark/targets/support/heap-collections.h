// The standard library's collections, as far as their layouts are read. The probe checks them.
#pragma once
#include "heap.h"

struct array {
  struct object header;
  size_t count, twiceCapacity;
};
struct table {
  struct object header;
  size_t count, capacity;
  uint8_t scale;
  uint32_t age;
  size_t seed;
  char *columns[];
};
extern const struct type arrayStorage STDLIB_TYPE("28__ContiguousArrayStorageBase");
extern const struct type setStorage STDLIB_TYPE("15__RawSetStorage");
extern const struct type dictionaryStorage STDLIB_TYPE("22__RawDictionaryStorage");

enum { WORD = sizeof(uintptr_t), WORD_BITS = 8 * WORD };

// Adjacent slots that are in use. A dictionary's values are its column 1.
struct slots {
  const struct object *storage;
  int column;
  char *start;
  size_t count, stride;
};

#ifdef SWIFTMARK_EMBEDDED
static inline int holds_identifiers(struct slots slots) { return (void)slots, 0; }
#else
extern const struct type objectIdentifier __asm__(PREFIXED(__USER_LABEL_PREFIX__) "$sSON");

// Unlike a pointer or an integer, an ObjectIdentifier cannot be turned back into its object.
static inline int holds_identifiers(struct slots slots) {
  return element_type(slots.storage, slots.column) == &objectIdentifier;
}
#endif

static inline void each_occupied_bucket(const struct table *table, int columns, void (*visit)(struct slots)) {
  const uintptr_t *occupied = (const uintptr_t *)&table->columns[columns];
  size_t buckets = (size_t)1 << table->scale;
  for (int column = 0; column < columns; column++) {
    char *start = table->columns[column];
    char *end = column + 1 < columns ? table->columns[column + 1] : (char *)table + block_size((void *)table);
    size_t stride = element_stride(&table->header, column, end - start, buckets);
    for (size_t bucket = 0; bucket < buckets; bucket++)
      if (occupied[bucket / WORD_BITS] >> bucket % WORD_BITS & 1)
        visit((struct slots){&table->header, column, start + bucket * stride, 1, stride});
  }
}

// Returns whether the object is the storage of an array, a set or a dictionary.
static inline int each_used_slot(struct object *object, void (*visit)(struct slots)) {
  const void *base = superclass_of(object);
  if (!base) return 0;
  if (base == &arrayStorage) {
    struct array *array = (struct array *)object;
    size_t stride = element_stride(object, 0, block_size(object) - sizeof *array, array->twiceCapacity / 2);
    visit((struct slots){object, 0, (char *)(array + 1), array->count, stride});
  } else if (base == &setStorage || base == &dictionaryStorage) {
    each_occupied_bucket((struct table *)object, base == &setStorage ? 1 : 2, visit);
  } else {
    return 0;
  }
  return 1;
}
