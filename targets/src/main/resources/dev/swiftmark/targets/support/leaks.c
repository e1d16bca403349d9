// Finds the Swift objects that no global, thread-local or local variable can reach.
//
// At first, any word that holds a block's address counts as a reference, unless it is known to own
// nothing: a weak reference, the unused part of a collection. An object to which more words point than
// its header counts references is contested: some of them are unowned, unsafe, stale or integers. If
// all of its references are then found in other objects, it is accounted for, and a second marking
// reaches it through those alone.
#define _GNU_SOURCE
#include "heap-ownership.h"

// An object's tally is, in turn: the words that point to it beyond the first, if SHARED; the references
// that are yet to be found, if CONTESTED; and the index of its first edge, if it is an OWNER.
enum { POINTED_AT = 8, SHARED = 16, CONTESTED = 32, ACCOUNTED = 64, OWNER = 128 };

// More objects of one type than this are no function's lost locals.
enum { MOST_LOST_LOCALS = 16, LOST_TYPES = 32 };

static const struct frames *frames;
static char **pending, **plainBlocks;
static size_t pendingCount, plainCount, leaks, held;

// The strong references to contested objects, in the order of their owners.
static struct edge {
  char *owner, *target;
} *edges;
static size_t edgeCount, edgeRoom;

// Words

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

// Enums and strings keep tags in the low bits and, with 64 bits, in the top byte.
#define EACH_ADDRESS(address, start, size)                                         \
  for (char *address, **word = (char **)(((uintptr_t)(start) + WORD - 1) & -WORD); \
       (char *)(word + 1) <= (char *)(start) + (size) && (address = (char *)ADDRESS_IN((uintptr_t)*word), 1); word++)

static scanner *slotScanner;
static void scan_slots(struct slots slots) { slotScanner(slots.start, slots.count * slots.stride); }

__attribute__((always_inline)) static inline void scan_block(char *block, uint8_t state, scanner *scan) {
  struct object *object = (struct object *)block;
  if (!(state & OBJECT)) {
    if (!is_side_table(block)) scan(block, block_size(block));
    return;
  }
  // An object without references is gone, unless a frame is still in its deinit.
  if (!frames->exist && !references_to(object)) return;
  slotScanner = scan;
  if (!each_used_slot(object, scan_slots)) scan(object + 1, block_size(object) - sizeof *object);
}

// Marking

static int counting, anyShared;

static void count_word(char *object, uint8_t *state) {
  if (*state & POINTED_AT) ++*tally_of(object), *state |= SHARED, anyShared = 1;
  *state |= POINTED_AT;
}

static void reach(char *block, uint8_t *state) {
  if (*state & REACHED) return;
  *state |= REACHED;
  pending[pendingCount++] = block;
}

static void reach_words(const void *start, size_t size) {
  EACH_ADDRESS(address, start, size) {
    uint8_t *state = state_of(address);
    if (!state) state = state_of(address = plain_block_around(address));
    if (!state || *state & ACCOUNTED) continue;
    if (counting && *state & OBJECT) count_word(address, state);
    reach(address, state);
  }
}

static void reach_owned(char *owner) {
  for (size_t i = *tally_of(owner); i < edgeCount && edges[i].owner == owner; i++) {
    uint8_t *state = state_of(edges[i].target);
    if (state) reach(edges[i].target, state);
  }
}

static void follow_pending(void) {
  while (pendingCount) {
    char *block = pending[--pendingCount];
    uint8_t *state = state_of(block);
    if (!state) continue;
    size_t first = pendingCount;
    if (*state & OWNER) reach_owned(block);
    scan_block(block, *state, reach_words);
    // Programs mostly allocate in the order of their fields, and memory is much quicker to read forwards.
    for (char **low = pending + first, **high = pending + pendingCount; high - low > 1;) {
      char *swapped = *low;
      *low++ = *--high, *high = swapped;
    }
  }
}

static void mark(void) {
  scan_roots(reach_words);
  frames->scan(reach_words);
  follow_pending();
}

// Contests

static int is_alive(char *block, uint8_t state) { return state & OBJECT && references_to((struct object *)block); }

static void count_words(const void *start, size_t size) {
  EACH_ADDRESS(address, start, size) {
    uint8_t *state = state_of(address);
    if (state && *state & OBJECT) count_word(address, state);
  }
}

static int count_words_if_unreached(char *block, uint8_t state) {
  if (state & REACHED) return 0;
  scan_block(block, state, count_words);
  return is_alive(block, state);
}

static int contest(char *block, uint8_t state) {
  if (!is_alive(block, state)) return 0;
  edgeRoom += *tally_of(block) = references_to((struct object *)block);
  return *state_of(block) |= CONTESTED, 1;
}

static int contest_if_outnumbered(char *block, uint8_t state) {
  return state & SHARED && state & REACHED && *tally_of(block) >= references_to((struct object *)block) &&
         contest(block, state);
}

static int holds_contested(const void *start, size_t size) {
  EACH_ADDRESS(address, start, size) {
    uint8_t *state = state_of(address);
    if (state && *state & CONTESTED) return 1;
  }
  return 0;
}

// Accounting

static char *rehearsed;

void swiftmark_overhear(int counter, void *object, uint32_t times) {
  char *target = (char *)UNTAGGED(object);
  uint8_t *state = state_of(target);
  if (!rehearsed || !state || !(*state & CONTESTED)) return;
  if (counter != proofOfOwnership) {
    *tally_of(target) += times;
  } else if (edgeCount < edgeRoom) {
    *tally_of(target) -= times;
    edges[edgeCount++] = (struct edge){rehearsed, target};
  }
}

static int find_edges(char *block, uint8_t state) {
  if (!is_alive(block, state) ||
      !holds_contested(block + sizeof(struct object), block_size(block) - sizeof(struct object)))
    return 0;
  rehearse((struct object *)(rehearsed = block));
  rehearsed = NULL;
  return 1;
}

static int settle_and_unmark(char *block, uint8_t state) {
  *state_of(block) = (state & ~REACHED) | (state & CONTESTED && !*tally_of(block) ? ACCOUNTED : 0);
  return 1;
}

static void account(void) {
  // A destructor may also retain and release what it visits.
  edgeRoom *= 2;
  edges = reserve(edgeRoom * sizeof *edges);
  each_block(find_edges);
  each_block(settle_and_unmark);
  for (size_t i = edgeCount; i--;) {
    uint8_t *state = state_of(edges[i].owner);
    if (state) *state |= OWNER, *tally_of(edges[i].owner) = i;
  }
}

// Lost locals

static struct lost {
  const struct type *type;
  size_t objects;
} lostTypes[LOST_TYPES];

// Finds the count for the type of an object that has a reference of which memory shows no trace.
static struct lost *as_lost_local(char *block, uint8_t state) {
  struct object *object = (struct object *)block;
  if (state & (REACHED | ACCOUNTED) || !is_alive(block, state) || is_task(object)) return NULL;
  for (struct lost *lost = lostTypes; lost < lostTypes + LOST_TYPES; lost++)
    if (!lost->type || lost->type == object->type) return lost->type = object->type, lost;
  return NULL;
}

static int count_lost_local(char *block, uint8_t state) {
  struct lost *lost = as_lost_local(block, state);
  return lost && ++lost->objects;
}

static int reach_lost_local(char *block, uint8_t state) {
  struct lost *lost = as_lost_local(block, state);
  if (!lost || lost->objects > MOST_LOST_LOCALS) return 0;
  return reach(block, state_of(block)), 1;
}

static int any(char *block, uint8_t state) { return block && state; }
static int list_plain(char *block, uint8_t state) { return !(state & OBJECT) && (plainBlocks[plainCount++] = block); }

void swiftmark_mark_reachable(const struct frames *liveFrames) {
  frames = liveFrames;
  size_t room = (each_block(any) + SPARE_BLOCKS) * sizeof(char *);
  pending = reserve(room), plainBlocks = reserve(room);
  each_block(list_plain);
  counting = 1, mark(), counting = 0;
  size_t unreached = each_block(count_words_if_unreached);
  size_t contested = anyShared ? each_block(contest_if_outnumbered) : 0;
  int seeksLostLocals = frames->mayHaveLostLocals && (unreached || contested);
  // A lost local is no word, so the words that point to its object may not outnumber the references.
  if (seeksLostLocals) edgeRoom = 0, contested = each_block(contest);
  if (contested) account(), mark();
  if (seeksLostLocals && each_block(count_lost_local)) each_block(reach_lost_local), follow_pending();
}

static int tally_if_alive(char *block, uint8_t state) {
  if (!(state & OBJECT)) return 0;
  size_t references = references_to((struct object *)block);
  held += references ?: references_within_deinit((struct object *)block);
  leaks += references && !(state & REACHED);
  return references > 0;
}

void swiftmark_survey_objects(int64_t *counters) {
  leaks = held = 0;
  counters[LIVE] = each_block(tally_if_alive);
  counters[LEAKS] = leaks, counters[HELD] = held;
}
