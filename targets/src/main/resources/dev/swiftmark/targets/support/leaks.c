// Finds the heap blocks that no global, thread-local or local variable can reach.
//
// At first, any word that holds a block's address counts as a reference, unless it is known to own
// nothing: a weak reference, the unused part of a collection. An object to which more words point than
// its header counts references is contested: some of them are unowned, unsafe, stale or integers. If
// all of its references are then found in other objects, it is accounted for, and a second marking
// reaches it through those alone.
//
// If the references that are not found could all be in memory of unknown layout, the object is suspect.
// A strict marking takes them to be there, and what only the second marking reaches is in doubt.
#define _GNU_SOURCE
#include "heap-ownership.h"

// An object's tally is, in turn: the words that point to it beyond the first, if SHARED; the references
// that are yet to be found, if CONTESTED; and the index of its first edge, if it is an OWNER.
// SUSPECT and DOUBTED take the bits of SHARED and CONTESTED once the contests are settled.
enum { POINTED_AT = 8, SHARED = 16, SUSPECT = SHARED, CONTESTED = DOUBTED, ACCOUNTED = 64, OWNER = 128 };

static const struct frames *frames;
static char **pending, **plainBlocks, **excusedBlocks;
static size_t pendingCount, plainCount, excusedCount;
// The bounds of the heap are kept as complements, or they would be roots themselves.
static uintptr_t notFirst, notLast;

// The references to contested objects, in the order of their owners.
static struct edge {
  char *owner, *target;
  // Otherwise it is a word in memory of unknown layout.
  int isStrong;
} *edges;
static size_t edgeCount, edgeRoom;

// Reserved memory cannot be given back everywhere, so each scan uses that of the last if it is enough.
struct room {
  void *memory;
  size_t size;
};

static void *at_least(struct room *room, size_t size) {
  if (size > room->size) *room = (struct room){reserve(size), size};
  return room->memory;
}

// Words

// Only a pointer to its start owns an object, but a pointer into a plain block keeps that block.
static char *plain_block_around(char *address) {
  if (!plainCount || address < plainBlocks[0]) return NULL;
  size_t low = 0;
  for (size_t high = plainCount; high - low > 1;) {
    size_t middle = (low + high) / 2;
    *(plainBlocks[middle] <= address ? &low : &high) = middle;
  }
  char *block = plainBlocks[low];
  return address < block + asked_size(block) && address < block + block_size(block) - SHARED_TAIL ? block : NULL;
}

// Enums and strings keep tags in the low bits and, with 64 bits, in the top byte.
#define EACH_ADDRESS(address, start, size)                                         \
  for (char *address, **word = (char **)(((uintptr_t)(start) + WORD - 1) & -WORD); \
       (char *)(word + 1) <= (char *)(start) + (size) && (address = (char *)ADDRESS_IN((uintptr_t)*word), 1); word++)

// Any state but NULL is that of the block at the address, which is moved to the block's start.
#define STATE_AROUND(address) (state_of(address) ?: state_of(address = plain_block_around(address)))

static scanner *slotScanner;
static void scan_slots(struct slots slots) {
  if (!holds_identifiers(slots)) slotScanner(slots.start, slots.count * slots.stride);
}

__attribute__((always_inline)) static inline void scan_block(char *block, uint8_t state, scanner *scan,
                                                             scanner *scanSlots) {
  struct object *object = (struct object *)block;
  if (!(state & OBJECT)) {
    if (!is_side_table(block)) scan(block, block_size(block));
    return;
  }
  // An object without references is gone, and only an unowned reference keeps its memory.
  if (!references_to(object)) return;
  slotScanner = scanSlots;
  if (each_used_slot(object, scan_slots) || (state & OWNER && scan_but_unowned_fields(object, scan))) return;
  scan(object + 1, block_size(object) - sizeof *object);
}

// Marking

#ifdef __wasm__
enum { HAS_LOW_HEAP = 1 };
#else
enum { HAS_LOW_HEAP = 0 };
#endif

static int counting, isStrict, anyShared, anyDubious;
// What a block is given when it is reached, and what keeps a mere word from reaching it.
static uint8_t marks = REACHED, barrier;

static void count_word(char *block, uint8_t *state) {
  if (*state & POINTED_AT && *state & OBJECT) {
    *tally_of(block) = *state & SHARED ? *tally_of(block) + 1 : 1;
    *state |= SHARED, anyShared = 1;
  }
  *state |= POINTED_AT;
}

static void reach(char *block, uint8_t *state) {
  if (!state || *state & REACHED) return;
  *state |= marks;
  pending[pendingCount++] = block;
}

__attribute__((always_inline)) static inline void reach_from(const void *start, size_t size, int areDubious) {
  EACH_ADDRESS(address, start, size) {
    if (~(uintptr_t)address > notFirst || ~(uintptr_t)address < notLast) continue;
    uint8_t *state = STATE_AROUND(address);
    if (!state || *state & barrier) continue;
    if (areDubious && !(*state & OBJECT) && origin_of(address) == MEASURED) {
      anyDubious = 1;
      if (isStrict) continue;
    }
    if (counting) count_word(address, state);
    reach(address, state);
  }
}

static void reach_words(const void *start, size_t size) { reach_from(start, size, 0); }

// No count tells whether a word owns a plain block, so one that only these words reach is in doubt.
static void reach_dubious_words(const void *start, size_t size) { reach_from(start, size, 1); }

// In Wasm's low heap, ordinary numbers are addresses too. They give themselves away by pointing to no block's start.
static void reach_words_or_numbers(const void *start, size_t size) {
  if (HAS_LOW_HEAP) {
    EACH_ADDRESS(address, start, size) {
      if (!state_of(address) && plain_block_around(address)) return reach_dubious_words(start, size);
    }
  }
  reach_words(start, size);
}

// An object without references that a frame points to may still be in its deinit.
static void reach_fields_if_dying(char *block, uint8_t state) {
  if (state & OBJECT && !is_alive(block, state))
    reach_words(block + sizeof(struct object), block_size(block) - sizeof(struct object));
}

static void reach_frames(const void *start, size_t size) {
  (frames->ranTheOperations ? reach_dubious_words : reach_words)(start, size);
  EACH_ADDRESS(address, start, size) {
    uint8_t *state = state_of(address);
    if (state) reach_fields_if_dying(address, *state);
  }
}

static void reach_owned(char *owner) {
  for (size_t i = *tally_of(owner); i < edgeCount && edges[i].owner == owner; i++)
    if (edges[i].isStrong || isStrict) reach(edges[i].target, state_of(edges[i].target));
}

static void follow_pending(void) {
  while (pendingCount) {
    char *block = pending[--pendingCount];
    uint8_t *state = state_of(block);
    if (!state) continue;
    size_t first = pendingCount;
    if (*state & OWNER) reach_owned(block);
    char *sideTable = *state & OBJECT ? side_table_of((struct object *)block) : NULL;
    if (sideTable) reach(sideTable, state_of(sideTable));
    scan_block(block, *state, reach_words, reach_words_or_numbers);
    // Programs mostly allocate in the order of their fields, and memory is much quicker to read forwards.
    for (char **low = pending + first, **high = pending + pendingCount; high - low > 1;) {
      char *swapped = *low;
      *low++ = *--high, *high = swapped;
    }
  }
}

static void mark(int strictly) {
  isStrict = strictly, barrier = strictly ? ACCOUNTED | SUSPECT : ACCOUNTED;
  for (size_t i = 0; i < excusedCount; i++) reach(excusedBlocks[i], state_of(excusedBlocks[i]));
  scan_roots(reach_words_or_numbers);
  frames->scan(reach_frames);
  follow_pending();
}

static int unmark(char *block, uint8_t state) { return *state_of(block) = state & ~(REACHED | SHARED), 1; }

static int doubt_or_unmark(char *block, uint8_t state) {
  return *state_of(block) = state & REACHED ? state & ~REACHED : state | DOUBTED, 1;
}

// Contests

static void count_words(const void *start, size_t size) {
  EACH_ADDRESS(address, start, size) {
    uint8_t *state = STATE_AROUND(address);
    if (state) count_word(address, state);
  }
}

static size_t unreachedObjects;

static int count_words_if_unreached(char *block, uint8_t state) {
  if (state & REACHED || origin_of(block) == SPARE) return 0;
  scan_block(block, state, count_words, count_words);
  return unreachedObjects += is_alive(block, state), 1;
}

static int contest(char *block, uint8_t state) {
  if (!is_alive(block, state) || state & CONTESTED) return 0;
  size_t words = 1 + (state & SHARED ? *tally_of(block) : 0), references = references_to((struct object *)block);
  // A destructor may also retain and release what it visits.
  edgeRoom += words + 2 * references;
  *tally_of(block) = references;
  return *state_of(block) |= CONTESTED, 1;
}

static int contest_if_outnumbered(char *block, uint8_t state) {
  return state & SHARED && state & REACHED && *tally_of(block) >= references_to((struct object *)block) &&
         contest(block, state);
}

static int is_contested(const void *address) {
  uint8_t *state = state_of(address);
  return state && *state & CONTESTED;
}

static int holds_contested(const void *start, size_t size) {
  EACH_ADDRESS(address, start, size) {
    if (is_contested(address)) return 1;
  }
  return 0;
}

// Accounting

static char *rehearsed;

static int add_edge(char *target, int isStrong) {
  if (edgeCount == edgeRoom) return 0;
  return edges[edgeCount++] = (struct edge){rehearsed, target, isStrong}, 1;
}

void swiftmark_overhear(int counter, void *object, uint32_t times) {
  char *target = (char *)UNTAGGED(object);
  if (!rehearsed || proofOfOwnership == NO_PROOF || !is_contested(target)) return;
  if (counter != proofOfOwnership) *tally_of(target) += times;
  else if (add_edge(target, 1)) *tally_of(target) -= times;
}

static void note_unknown_words(const void *start, size_t size) {
  EACH_ADDRESS(address, start, size) {
    if (is_contested(address)) add_edge(address, 0);
  }
}

static void note_unowned_field(void) { add_edge(NULL, 0); }

static int find_edges(char *block, uint8_t state) {
  rehearsed = block;
  if (!(state & OBJECT)) {
    if (origin_of(block) != SPARE && !is_side_table(block)) note_unknown_words(block, block_size(block));
  } else if (is_alive(block, state) &&
             holds_contested(block + sizeof(struct object), block_size(block) - sizeof(struct object))) {
    rehearse((struct object *)block, frames->goOn);
  }
  return rehearsed = NULL, 1;
}

static int settle_and_unmark(char *block, uint8_t state) {
  return unmark(block, state | (state & CONTESTED && !*tally_of(block) ? ACCOUNTED : 0));
}

static int end_contest(char *block, uint8_t state) { return *state_of(block) = state & ~CONTESTED, 1; }

// Returns whether any object is suspect. A task is not, since it holds a reference to itself until it ends.
static int account(void) {
  static struct room room;
  int anySuspect = 0;
  edges = at_least(&room, edgeRoom * sizeof *edges);
  each_block(find_edges);
  each_block(settle_and_unmark);
  for (struct edge *edge = edges; edge < edges + edgeCount; edge++) {
    uint8_t *state = edge->isStrong ? NULL : state_of(edge->target);
    if (state && !(*state & ACCOUNTED) && !is_task((struct object *)edge->target) && !--*tally_of(edge->target))
      *state |= SUSPECT, anySuspect = 1;
  }
  each_block(end_contest);
  for (size_t i = edgeCount; i--;) {
    uint8_t *state = state_of(edges[i].owner);
    if (state) *state |= OWNER, *tally_of(edges[i].owner) = i;
  }
  return anySuspect;
}

#include "heap-lost-locals.h"
#include "heap-blame.h"

// The scan

static int forget_last_scan(char *block, uint8_t state) {
  if (state & ~(BLOCK | OBJECT)) *state_of(block) = state & (BLOCK | OBJECT);
  return 1;
}

static int list(char *block, uint8_t state) {
  if (!notFirst) notFirst = ~(uintptr_t)block;
  notLast = ~((uintptr_t)block + (state & OBJECT ? 0 : asked_size(block)));
  if (!(state & OBJECT)) plainBlocks[plainCount++] = block;
  enum origin origin = origin_of(block);
  if (origin == EXCUSED) excusedBlocks[excusedCount++] = block;
  if (origin != UNMEASURED) return 0;
  // The operations answer for an object from set-up once they have left it with more references than it had.
  if ((int32_t)*tally_of(block) > 0) set_origin(block, EARLIER);
  return 1;
}

void swiftmark_mark_reachable(const struct frames *liveFrames) {
  static struct room room;
  frames = liveFrames;
  plainCount = excusedCount = unreachedObjects = edgeCount = edgeRoom = notFirst = anyShared = anyDubious = 0;
  size_t blocks = each_block(forget_last_scan) + SPARE_BLOCKS;
  pending = at_least(&room, 3 * blocks * sizeof(char *));
  plainBlocks = pending + blocks, excusedBlocks = plainBlocks + blocks;
  int anyUnmeasured = each_block(list) > 0;

  counting = 1, mark(0), counting = 0;
  size_t unreached = each_block(count_words_if_unreached);
  size_t contested = anyShared ? each_block(contest_if_outnumbered) : 0;
  int lacksLocals = frames->mayHaveLostLocals || frames->missesThread;
  // A lost local is no word, so the words that point to its object may not outnumber the references.
  if (lacksLocals && (unreachedObjects || contested)) contested += each_block(contest);
  if (contested || anyDubious) {
    int anySuspect = contested ? account() : (each_block(unmark), 0);
    if (anySuspect || anyDubious) mark(1), each_block(doubt_or_unmark);
    mark(0);
  }
  if (lacksLocals && (unreached || contested)) doubt_lost_locals();
  if (frames->ranTheOperations && anyDubious) frames->scan(blame_last_operation);
  if (anyUnmeasured) each_block(blame_what_a_leak_holds);
}
