// What is known of each 16 bytes of the address space. A look-up is two loads and takes no lock,
// however many objects are alive.
#pragma once
#include <stdlib.h>
#include <sys/mman.h>

#include "support.h"

enum { BLOCK = 1, OBJECT = 2, REACHED = 4 };
enum { GRANULE_BITS = 4, REGION_BITS = 30, REGIONS = 1 << (48 - REGION_BITS), GRANULES = 1 << (REGION_BITS - GRANULE_BITS) };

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

void swiftmark_mark_reachable(void);
// Sets LIVE, LEAKS and HELD from the objects themselves.
void swiftmark_survey_objects(int64_t *counters);
