// Finds the Swift objects that no global or thread-local variable can reach.
//
// Any word that holds a block's address counts as a reference. Where such a word is known to own
// nothing (a weak reference, the unused part of a collection), it is passed over.
#define _GNU_SOURCE
#include <limits.h>
#include <link.h>
#include <malloc.h>
#include <pthread.h>

#include "heap.h"

// The runtime's layouts, as far as they are read here. The probe checks each of them.
struct type {
  uintptr_t kind;
  const struct type *superclass;
  uint32_t flags, instanceAddressPoint, instanceSize, alignment, size, addressPoint;
};
struct object { const struct type *type; uint64_t references; };
struct array { struct object header; size_t count, capacity; };
struct table { struct object header; size_t count, capacity; uint8_t scale; size_t seed; char *columns[]; };
extern const struct type arrayStorage __asm__("$ss28__ContiguousArrayStorageBaseCN"),
    setStorage __asm__("$ss15__RawSetStorageCN"), dictionaryStorage __asm__("$ss22__RawDictionaryStorageCN");
_Bool swift_isDeallocating(void *);
size_t swift_retainCount(void *);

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
  // The last word is also the next chunk's header, to which the allocator's own lists point.
  return address < plainBlocks[low] + malloc_usable_size(plainBlocks[low]) - sizeof(size_t) ? plainBlocks[low] : NULL;
}

static void reach(uintptr_t word) {
  // Enums and strings keep tags in the top byte and the low bits.
  char *address = (char *)(word & 0x00fffffffffffff8);
  if (!state_of(address)) address = plain_block_around(address);
  uint8_t *state = state_of(address);
  if (!state || *state & REACHED) return;
  *state |= REACHED;
  pending[pendingCount++] = address;
}

static void scan(const void *start, size_t size) {
  for (uintptr_t word = ((uintptr_t)start + 7) & -8; word + 8 <= (uintptr_t)start + size; word += 8) reach(*(uintptr_t *)word);
}

// The stride of a collection's generic argument, which follows the superclass's part of the metadata.
static size_t stride(const struct type *storage, int argument) {
  const struct type *base = storage->superclass;
  const size_t ***arguments = (const size_t ***)((char *)storage + base->size - base->addressPoint);
  return arguments[argument][-1][9];
}

static void scan_table(const struct table *table, int columns) {
  const uint64_t *occupied = (const uint64_t *)&table->columns[columns];
  for (int column = 0; column < columns; column++) {
    size_t size = stride(table->header.type, column);
    for (size_t bucket = 0; bucket < (size_t)1 << table->scale; bucket++)
      if (occupied[bucket / 64] >> bucket % 64 & 1) scan(table->columns[column] + bucket * size, size);
  }
}

static void scan_object(struct object *object) {
  // An unowned reference keeps the memory of an object that is gone.
  if (swift_isDeallocating(object)) return;
  const struct type *base = object->type->kind == 0 ? object->type->superclass : NULL;
  char *end = (char *)object + malloc_usable_size(object);
  if (base == &arrayStorage) {
    const struct array *array = (struct array *)object;
    scan(array + 1, array->count * stride(object->type, 0));
  } else if (base == &setStorage || base == &dictionaryStorage) {
    scan_table((struct table *)object, base == &setStorage ? 1 : 2);
  } else {
    scan(object + 1, end - (char *)(object + 1));
  }
}

// A weak reference points to a side table, which points to its object, which points back.
static int is_side_table(void *block) {
  struct object *object = *(struct object **)block;
  return state_of(object) && object->references << 3 == (uintptr_t)block;
}

static int scan_globals(struct dl_phdr_info *image, size_t size, void *unused) {
  (void)size, (void)unused;
  for (const ElfW(Phdr) *segment = image->dlpi_phdr; segment < image->dlpi_phdr + image->dlpi_phnum; segment++) {
    if (segment->p_type == PT_LOAD && segment->p_flags & PF_W) scan((char *)image->dlpi_addr + segment->p_vaddr, segment->p_memsz);
    if (segment->p_type == PT_TLS && image->dlpi_tls_data) scan(image->dlpi_tls_data, segment->p_memsz);
  }
  return 0;
}

// Visits the blocks in the order of their addresses, and returns how many `visit` accepted.
static size_t each_block(int (*visit)(char *block, uint8_t state)) {
  size_t accepted = 0;
  for (uintptr_t index = 0; swiftmark_regions && index < REGIONS; index++) {
    const struct region *region = &swiftmark_regions[index];
    if (!region->states) continue;
    for (uintptr_t granule = GRANULES - region->fromEnd; granule <= region->last; granule++)
      if (region->states[granule]) accepted += visit((char *)(index << REGION_BITS | granule << GRANULE_BITS), region->states[granule]);
  }
  return accepted;
}

static int any(char *block, uint8_t state) { return block && state; }
static int list_plain(char *block, uint8_t state) { return !(state & OBJECT) && (plainBlocks[plainCount++] = block); }

static int tally_if_alive(char *block, uint8_t state) {
  if (!(state & OBJECT) || swift_isDeallocating(block)) return 0;
  leaks += !(state & REACHED), held += swift_retainCount(block);
  return 1;
}

void swiftmark_survey_objects(int64_t *counters) {
  leaks = held = 0;
  counters[LIVE] = each_block(tally_if_alive);
  counters[LEAKS] = leaks, counters[HELD] = held;
}

void swiftmark_mark_reachable(void) {
  // With room for what other threads allocate meanwhile. Untouched pages cost nothing.
  size_t room = (2 * each_block(any) + (1 << 24)) * sizeof(char *);
  pending = reserve(room), plainBlocks = reserve(room);
  each_block(list_plain);
  dl_iterate_phdr(scan_globals, NULL);
  for (pthread_key_t key = 0; key < PTHREAD_KEYS_MAX; key++) reach((uintptr_t)pthread_getspecific(key));
  while (pendingCount) {
    char *block = pending[--pendingCount];
    uint8_t *state = state_of(block);
    if (state && *state & OBJECT) scan_object((struct object *)block);
    else if (state && !is_side_table(block)) scan(block, malloc_usable_size(block));
  }
}
