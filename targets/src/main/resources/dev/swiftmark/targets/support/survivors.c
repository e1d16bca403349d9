// Turns the marks that leaks.c leaves on the heap's blocks into figures.
#define _GNU_SOURCE
#include "heap.h"

static void (*visitor)(const struct survivor *);

static int visit_if_survivor(char *block, uint8_t state) {
  enum fate fate = !(state & REACHED) ? LEAKED : state & DOUBTED ? IN_DOUBT : REACHABLE;
  enum origin origin = origin_of(block);
  if (origin != MEASURED && (origin != EARLIER || fate == REACHABLE)) return 0;
  return visitor(&(struct survivor){block, asked_size(block), is_alive(block, state), fate}), 1;
}

void swiftmark_each_survivor(void (*visit)(const struct survivor *)) {
  visitor = visit;
  each_block(visit_if_survivor);
}

static int64_t *figures;

static void add_loss(const struct survivor *survivor) {
  figures[survivor->fate == LEAKED ? LEAKS : DOUBTED_OBJECTS] += survivor->isObject;
  figures[survivor->fate == LEAKED ? LEAKED_BYTES : DOUBTED_BYTES] += survivor->bytes;
}

static int survey(char *block, uint8_t state) {
  if ((state & (REACHED | DOUBTED)) != REACHED) visit_if_survivor(block, state);
  if (!(state & OBJECT)) return 0;
  size_t references = references_to((struct object *)block);
  figures[HELD] += references ?: references_within_deinit((struct object *)block);
  return references > 0;
}

void swiftmark_survey_heap(int64_t *counters) {
  figures = counters, visitor = add_loss;
  for (int counter = LEAKS; counter <= DOUBTED_BYTES; counter++) counters[counter] = 0;
  counters[LIVE] = each_block(survey);
}

static int excuse_if_lost(char *block, uint8_t state) {
  if (origin_of(block) != MEASURED) return 0;
  return set_origin(block, (state & (REACHED | DOUBTED)) == REACHED ? EARLIER : EXCUSED), 1;
}

void swiftmark_excuse_losses(void) { each_block(excuse_if_lost); }
