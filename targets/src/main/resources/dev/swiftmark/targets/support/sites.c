// For the traced build: charges each operation to the user's line that is being executed.
// LineTracing.java wraps the program's calls in swiftmark_swap_site, and adds the tables below.
#define _GNU_SOURCE
#include "heap.h"

enum { TALLIES = 4096 };

extern const int32_t swiftmark_site_total, swiftmark_site_places[];
extern int64_t swiftmark_site_counts[][RELEASES + 1];

// Site 0 is whatever no line of the user's called.
static THREAD_LOCAL uint32_t site;
static struct tally {
  const struct type *type;
  uint32_t site;
  int64_t objects;
} *tallies;

uint32_t swiftmark_swap_site(uint32_t next) {
  uint32_t previous = site;
  site = next;
  return previous;
}

void swiftmark_charge(int counter, void *object, uint32_t times) {
  ADD(swiftmark_site_counts[site][counter], times);
  if (counter == ALLOCATIONS) *birthplace_of(object) = site;
}

static void tally_if_leaked(const struct survivor *survivor) {
  struct object *object = survivor->block;
  if (!survivor->isObject || survivor->fate != LEAKED) return;
  uint32_t born = *birthplace_of(object);
  for (uintptr_t tries = 0, slot = (uintptr_t)object->type / 8 + 31 * born; tries < TALLIES; tries++) {
    struct tally *tally = &tallies[(slot + tries) % TALLIES];
    if (tally->objects && (tally->type != object->type || tally->site != born)) continue;
    *tally = (struct tally){object->type, born, tally->objects + 1};
    break;
  }
}

// A block reports twice, and the harness takes the difference.
void swiftmark_report_sites(void) {
  swiftmark_record("sites", 0, 0, "");
  for (int32_t i = 0; i < swiftmark_site_total; i++) {
    const int64_t *counts = swiftmark_site_counts[i];
    int64_t record[] = {swiftmark_site_places[i], counts[ALLOCATIONS], counts[RETAINS], counts[RELEASES]};
    if (record[1] || record[2] || record[3]) swiftmark_record("site", record, 4, "");
  }
  tallies = reserve(TALLIES * sizeof *tallies);
  swiftmark_each_survivor(tally_if_leaked);
  for (struct tally *tally = tallies; tally < tallies + TALLIES; tally++) {
    char name[RECORD_LIMIT] = "";
    if (!tally->objects) continue;
    name_type(tally->type, name, sizeof name - 1);
    swiftmark_record("unreached", (int64_t[]){swiftmark_site_places[tally->site], tally->objects}, 2, name);
  }
}
