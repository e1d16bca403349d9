// The part of counter-embedded.c for the boxes of existentials and of thrown errors. The runtime allocates and
// releases these by functions of their own, which pass through none of the others.
#pragma once

struct box {
  void *object, *value;
};

// Where a processor has no calling convention for Swift, its compiler uses C's too.
#if __has_extension(swiftcc)
#define BOX __attribute__((swiftcall)) struct box
#else
#define BOX struct box
#endif

static struct box box_born(struct box box) { return born(box.object), box; }

// A shared box is replaced by a copy, and lives on for its other owners.
static struct box box_made_unique(void *before, struct box after) {
  if (after.object != before) born(after.object), count(RELEASES, before, 1);
  return after;
}

RUNTIME(BOX, allocBox, void *type) { return box_born(swiftmark_real_allocBox(type)); }
RUNTIME(BOX, allocBoxTyped, void *type, uint64_t id) { return box_born(swiftmark_real_allocBoxTyped(type, id)); }

RUNTIME(BOX, makeBoxUnique, void **buffer, void *type, size_t mask) {
  void *before = *buffer;
  return box_made_unique(before, swiftmark_real_makeBoxUnique(buffer, type, mask));
}
RUNTIME(BOX, makeBoxUniqueTyped, void **buffer, void *type, size_t mask, uint64_t id) {
  void *before = *buffer;
  return box_made_unique(before, swiftmark_real_makeBoxUniqueTyped(buffer, type, mask, id));
}

RUNTIME(void, releaseBox, void *box) {
  if (count(RELEASES, box, 1)) swiftmark_real_releaseBox(box);
}
RUNTIME(void, releaseBoxTyped, void *box, uint64_t id) {
  if (count(RELEASES, box, 1)) swiftmark_real_releaseBoxTyped(box, id);
}

// Swift defines only the lowest bit of a Bool that it passes, so `takes` goes on as it came.
RUNTIME(BOX, allocError, void *type, void *conformance, void *value, uintptr_t takes) {
  return box_born(swiftmark_real_allocError(type, conformance, value, takes));
}
RUNTIME(void *, errorRetain, void *error) {
  return count(RETAINS, error, 1) ? swiftmark_real_errorRetain(error) : error;
}
RUNTIME(void, errorRelease, void *error) {
  if (count(RELEASES, error, 1)) swiftmark_real_errorRelease(error);
}
