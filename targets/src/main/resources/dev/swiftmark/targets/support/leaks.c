// Finds the Swift objects that no global or thread-local variable can reach.
//
// Any word that holds a block's address counts as a reference. Where such a word is known to own
// nothing (a weak reference, the unused part of a collection), it is passed over.
#define _GNU_SOURCE
#include "heap.h"

// The standard library's layouts, as far as they are read here. The probe checks them.
struct array { struct object header; size_t count, twiceCapacity; };
struct table { struct object header; size_t count, capacity; uint8_t scale; uint32_t age; size_t seed; char *columns[]; };
extern const struct type arrayStorage STDLIB_TYPE("28__ContiguousArrayStorageBase");
extern const struct type setStorage STDLIB_TYPE("15__RawSetStorage");
extern const struct type dictionaryStorage STDLIB_TYPE("22__RawDictionaryStorage");

enum { WORD = sizeof(uintptr_t), WORD_BITS = 8 * WORD };

static char **pending, **plainBlocks;
static size_t pendingCount, plainCount, leaks, held;

// Only a pointer to its start owns an object, but a pointer into a plain block keeps that block.
static char *plain_block_around(char *address) {
  if (!plainCount || address < plainBlocks[0]) return NULL;
  size_t low = 0;
  for (size_t high = plainCount; high - low > 1;) {
    size_t middle = (low + high) / 2;
    *(plainBlocks[middle] <= address ? &low : &high) = middle;
  }
  return address < plainBlocks[low] + block_size(plainBlocks[low]) - SHARED_TAIL ? plainBlocks[low] : NULL;
}

static void reach(uintptr_t word) {
  // Enums and strings keep tags in the low bits and, with 64 bits, in the top byte.
  char *address = (char *)ADDRESS_IN(word);
  if (!state_of(address)) address = plain_block_around(address);
  uint8_t *state = state_of(address);
  if (!state || *state & REACHED) return;
  *state |= REACHED;
  pending[pendingCount++] = address;
}

static void scan(const void *start, size_t size) {
  for (uintptr_t word = ((uintptr_t)start + WORD - 1) & -WORD; word + WORD <= (uintptr_t)start + size; word += WORD) reach(*(uintptr_t *)word);
}

static void scan_table(const struct table *table, int columns, char *end) {
  const uintptr_t *occupied = (const uintptr_t *)&table->columns[columns];
  size_t buckets = (size_t)1 << table->scale;
  for (int column = 0; column < columns; column++) {
    char *start = table->columns[column], *next = column + 1 < columns ? table->columns[column + 1] : end;
    size_t stride = element_stride(&table->header, column, next - start, buckets);
    for (size_t bucket = 0; bucket < buckets; bucket++)
      if (occupied[bucket / WORD_BITS] >> bucket % WORD_BITS & 1) scan(start + bucket * stride, stride);
  }
}

static void scan_object(struct object *object) {
  if (!references_to(object)) return;
  const void *base = superclass_of(object);
  char *end = (char *)object + block_size(object);
  if (base && base == &arrayStorage) {
    const struct array *array = (struct array *)object;
    scan(array + 1, array->count * element_stride(object, 0, end - (char *)(array + 1), array->twiceCapacity / 2));
  } else if (base && (base == &setStorage || base == &dictionaryStorage)) {
    scan_table((struct table *)object, base == &setStorage ? 1 : 2, end);
  } else {
    scan(object + 1, end - (char *)(object + 1));
  }
}

static int any(char *block, uint8_t state) { return block && state; }
static int list_plain(char *block, uint8_t state) { return !(state & OBJECT) && (plainBlocks[plainCount++] = block); }

void swiftmark_mark_reachable(void) {
  size_t room = (each_block(any) + SPARE_BLOCKS) * sizeof(char *);
  pending = reserve(room), plainBlocks = reserve(room);
  each_block(list_plain);
  scan_roots(scan);
  while (pendingCount) {
    char *block = pending[--pendingCount];
    uint8_t *state = state_of(block);
    if (state && *state & OBJECT) scan_object((struct object *)block);
    else if (state && !is_side_table(block)) scan(block, block_size(block));
  }
}

static int tally_if_alive(char *block, uint8_t state) {
  size_t references = state & OBJECT ? references_to((struct object *)block) : 0;
  held += references, leaks += references && !(state & REACHED);
  return references > 0;
}

void swiftmark_survey_objects(int64_t *counters) {
  leaks = held = 0;
  counters[LIVE] = each_block(tally_if_alive);
  counters[LEAKS] = leaks, counters[HELD] = held;
}
