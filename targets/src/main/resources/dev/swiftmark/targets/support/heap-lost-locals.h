// The part of leaks.c for local variables of which memory shows no trace: the compiler keeps none across a call of
// exit, and Wasm's are not in memory at all. What such a local holds looks just like what was retained by hand or
// never freed. So a few of a kind are in doubt, and more are leaks.
#pragma once

enum { MOST_LOST_LOCALS = 16, LOST_KINDS = 32 };

// A kind is an object's type, or the size of any other block.
static struct lost {
  uintptr_t kind;
  size_t blocks;
} objectKinds[LOST_KINDS], plainKinds[LOST_KINDS];

static struct lost *kind_among(struct lost *kinds, uintptr_t kind) {
  for (struct lost *lost = kinds; lost < kinds + LOST_KINDS; lost++)
    if (!lost->blocks || lost->kind == kind) return lost->kind = kind, lost;
  return NULL;
}

static struct lost *as_lost_local(char *block, uint8_t state) {
  struct object *object = (struct object *)block;
  if (state & (REACHED | ACCOUNTED) || origin_of(block) == SPARE) return NULL;
  if (is_alive(block, state)) return is_task(object) ? NULL : kind_among(objectKinds, (uintptr_t)object->type);
  return state & POINTED_AT || is_side_table(block) ? NULL : kind_among(plainKinds, asked_size(block));
}

static int count_lost_local(char *block, uint8_t state) {
  struct lost *lost = as_lost_local(block, state);
  return lost && ++lost->blocks;
}

static int reach_lost_local(char *block, uint8_t state) {
  struct lost *lost = as_lost_local(block, state);
  if (!lost || (lost->blocks > MOST_LOST_LOCALS && !frames->missesThread)) return 0;
  return reach(block, state_of(block)), reach_fields_if_dying(block, state), 1;
}

static void doubt_lost_locals(void) {
  for (int kind = 0; kind < LOST_KINDS; kind++) objectKinds[kind].blocks = plainKinds[kind].blocks = 0;
  marks = REACHED | DOUBTED;
  if (each_block(count_lost_local)) each_block(reach_lost_local), follow_pending();
  marks = REACHED;
}
