// heap.h for glibc and the full Swift runtime. There is a state for each 16 bytes of the address
// space, so a look-up is two loads and takes no lock, however many objects are alive.
#pragma once
#include <limits.h>
#include <link.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { GRANULE_BITS = 4, REGION_BITS = 30, REGIONS = 1 << (48 - REGION_BITS), GRANULES = 1 << (REGION_BITS - GRANULE_BITS) };

enum { REGION_TABLES = GRANULES * (1 + sizeof(uint32_t)) };

// Blocks have started between granule GRANULES - fromEnd and granule last.
extern struct region { uint8_t *states; uintptr_t fromEnd, last; } *swiftmark_regions;

static inline void *reserve(size_t size) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) abort();
  return memory;
}

// The state of the heap block that starts exactly at this address; NULL for anything else.
static inline uint8_t *state_of(const void *block) {
  uintptr_t address = (uintptr_t)block;
  if (address >> 48 || address % (1 << GRANULE_BITS) || !swiftmark_regions) return NULL;
  uint8_t *states = swiftmark_regions[address >> REGION_BITS].states;
  uint8_t *state = states ? states + (address >> GRANULE_BITS) % GRANULES : NULL;
  return state && *state ? state : NULL;
}

// A block's last word is also the next chunk's header, to which the allocator's own lists point.
enum { SHARED_TAIL = sizeof(size_t) };
static inline size_t block_size(void *block) { return malloc_usable_size(block); }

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

static inline int scan_image(struct dl_phdr_info *image, size_t size, void *context) {
  (void)size;
  scanner *scan = context;
  for (const ElfW(Phdr) *segment = image->dlpi_phdr; segment < image->dlpi_phdr + image->dlpi_phnum; segment++) {
    if (segment->p_type == PT_LOAD && segment->p_flags & PF_W) scan((char *)image->dlpi_addr + segment->p_vaddr, segment->p_memsz);
    if (segment->p_type == PT_TLS && image->dlpi_tls_data) scan(image->dlpi_tls_data, segment->p_memsz);
  }
  return 0;
}

static inline void scan_roots(scanner *scan) {
  dl_iterate_phdr(scan_image, scan);
  for (pthread_key_t key = 0; key < PTHREAD_KEYS_MAX; key++) scan(&(void *){pthread_getspecific(key)}, sizeof(void *));
}

#define STDLIB_TYPE(name) __asm__("$ss" name "CN")
// Threads can allocate while the heap is scanned. Untouched pages cost nothing.
enum { SPARE_BLOCKS = 1 << 24 };

struct type {
  uintptr_t kind;
  const struct type *superclass;
  uint32_t flags, instanceAddressPoint, instanceSize, alignment, size, addressPoint;
};
_Bool swift_isDeallocating(void *);
size_t swift_retainCount(void *);

static inline const void *superclass_of(const struct object *object) { return object->type->kind == 0 ? object->type->superclass : NULL; }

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
  return state_of(object) && object->references << 3 == (uintptr_t)block;
}

#define THREAD_LOCAL _Thread_local
#define ADD(counter, amount) __atomic_fetch_add(&(counter), amount, __ATOMIC_RELAXED)

// The sites follow the states, in memory that only the traced build touches.
static inline uint32_t *birthplace_of(void *block) {
  uintptr_t address = (uintptr_t)block;
  return (uint32_t *)(swiftmark_regions[address >> REGION_BITS].states + GRANULES) + (address >> GRANULE_BITS) % GRANULES;
}

struct name { const char *text; size_t length; };
__attribute__((swiftcall)) struct name swift_getTypeName(const struct type *, _Bool qualified);

// Only classes have names.
static inline void name_type(const struct type *type, char *buffer, size_t room) {
  struct name name = type->kind == 0 ? swift_getTypeName(type, 1) : (struct name){"", 0};
  __builtin_memcpy(buffer, name.text, name.length < room ? name.length : room);
}
