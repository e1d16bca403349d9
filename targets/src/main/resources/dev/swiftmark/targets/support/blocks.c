// Decides how often a `benchmark` block runs. One process serves one task:
//   l                         list the blocks, each with the ID that its name gives it, and run none
//   t ID BATCH COUNT BUDGET   time COUNT batches that each last at least BATCH clock units. Where that makes few calls,
//                             take more, as far as BUDGET clock units allow
//   c ID OPERATIONS           count that many operations, or with 0 as many as are affordable
//   c ID OPERATIONS 1         the same, and report the counts after each power of ten on the way
//   c ID 1 0 1                count the first call, as for a cold block
//   s TIMEOUT_MS,TASK,TASK... serve each `t` or `c` task in a copy of this process, after one set-up
// With no task, as when the program is started by hand, each block runs once.
#define _GNU_SOURCE
#include "support.h"
#include "Barriers.h"

enum { BY_HAND = 'o', LIST = 'l', TIME = 't', COUNT = 'c', SHARE = 's' };

static struct task {
  char kind;
  union {
    int64_t numbers[4];
    struct {
      int64_t block, batchLength, batches, budget;
    };
    struct {
      int64_t sameBlock, operations, inStages, asIfCold;
    };
    int64_t timeoutMilliseconds;
  };
} task;

// Returns the text that follows the task.
static const char *parse_task(const char *text, struct task *into) {
  into->kind = *text++;
  for (int i = 0; i < 4; i++) {
    into->numbers[i] = 0;
    if (*text != ' ') continue;
    while (*++text >= '0') into->numbers[i] = into->numbers[i] * 10 + *text - '0';
  }
  return text;
}

#include "blocks-machine.h"
#include "blocks-sharing.h"

static long traits, operations;
static int step, isEntered;

// This is FNV-1a, cut to 48 bits so that a task fits a board's command line.
static int64_t id_of(const unsigned char *name) {
  uint64_t hash = 0xcbf29ce484222325;
  while (*name) hash = (hash ^ *name++) * 0x100000001b3;
  return hash & 0xffffffffffff;
}

int swiftmark_enter_block(const void *name, long suffixBytes, long itsTraits) {
  if (!task.kind) {
    const char *text = swiftmark_task();
    if (text && *text) parse_task(text, &task);
    if (task.kind != LIST && task.kind != TIME && task.kind != COUNT && task.kind != SHARE) task.kind = BY_HAND;
  }
  if (task.kind == BY_HAND) return step = 0, 1;
  int64_t id = id_of(name);
  if (task.kind == LIST)
    return swiftmark_record("block", (int64_t[]){id, itsTraits, suffixBytes, time_to_share()}, 4, name), 0;
  if (task.kind == SHARE) serve_in_a_copy(id);
  if (task.kind == SHARE || isEntered || id != task.block) return 0;
  traits = itsTraits;
  if (swiftmark_begin_block) swiftmark_begin_block(id);
  return isEntered = 1;
}

void swiftmark_list(const void *kind, long number, const void *text) {
  const char *asked = swiftmark_task();
  if (asked && *asked == LIST) swiftmark_record(kind, &(int64_t){number}, 1, text);
}

// Pauses

static int pauses, clockRuns, tellsCounters;
static int64_t resumedAt, measured, stretches;

__attribute__((noinline)) static void end_stretch(int64_t now) {
  measured += now - resumedAt, stretches++;
  note_end_of_stretch(resumedAt, now);
}

// Neither is inlined, so that cost_of_stretches calls them as a block does.
__attribute__((noinline)) void swiftmark_pause(void) {
  if (pauses++) return;
  if (clockRuns) end_stretch(swiftmark_clock());
  if (tellsCounters) swiftmark_measuring(0);
}

__attribute__((noinline)) void swiftmark_resume(void) {
  if (--pauses) return;
  if (tellsCounters) swiftmark_measuring(1);
  if (clockRuns) resumedAt = begin_stretch();
}

// Returns what the clock would show for so many stretches with no work in them. An interrupt can only lengthen a
// trial, so the shortest counts.
static int64_t cost_of_stretches(int64_t count) {
  enum { TRIALS = 4, STRETCHES = 32 };
  int64_t least = INT64_MAX;
  int depth = pauses;
  pauses = 1;
  for (int trial = 0; trial < TRIALS; trial++) {
    measured = 0;
    for (int i = 0; i < STRETCHES; i++) swiftmark_resume(), swiftmark_pause();
    if (measured < least) least = measured;
  }
  pauses = depth;
  return least * count / STRETCHES;
}

// Phases

static long phase;

// A hang can be placed only by what was said before it. Saying so wakes the sampler, so no fork that is a sample does.
void swiftmark_begin_phase(long next) {
  enum { MOST_RECORDS = 48 };
  static int records;
  phase = next;
  if (!isEntered || isCopy || records > MOST_RECORDS || (task.kind == TIME && task.batches > 1)) return;
  swiftmark_record("phase", &(int64_t){records++ < MOST_RECORDS ? phase : -1}, 1, "");
}

void swiftmark_leave(void) {
  if (isEntered) swiftmark_record("threw", &(int64_t){phase}, 1, "");
  if (isCopy) swiftmark_exit();
}

static void (*tearDown)(void);

void swiftmark_tear_down_with(void (*function)(void)) { tearDown = function; }

static _Noreturn void finish(void) {
  finish_copy();
  swiftmark_exit();
}

// Timing

enum { ENOUGH_CALLS = 100, LONGEST_BATCH_IN_LENGTHS = 8 };

static int isWarm;

// Pausing once for many states keeps the clock out of a short operation. A count needs no such help, and a board's
// clock is exact and its memory small.
long swiftmark_states_ahead(void) {
#ifdef SWIFTMARK_BOARD
  return 1;
#else
  enum { LONG_STRETCH_NANOSECONDS = 10000, ROOM_BYTES = 16 << 20 };
  static long states = 1;
  static int64_t memoryAtStart;
  if (task.kind != TIME || isWarm) return states;
  if (!memoryAtStart) memoryAtStart = swiftmark_peak_memory();
  if (stretches && states < SWIFTMARK_MOST_STATES && measured < stretches * LONG_STRETCH_NANOSECONDS &&
      swiftmark_peak_memory() - memoryAtStart < ROOM_BYTES)
    states *= 2;
  return states;
#endif
}

static void report_batch(const char *kind) {
  int64_t record[3 + MACHINE_NUMBERS] = {operations, measured};
  report_machine(record + 3);
  record[2] = cost_of_stretches(stretches);
  swiftmark_record(kind, record, 3 + MACHINE_NUMBERS, "");
}

static _Noreturn void finish_timing(void) {
  if (tearDown) tearDown();
  int64_t record[2] = {100000, swiftmark_clock()};
  for (long left = record[0]; left > 0;) left = swiftmark_hide(left - 1);
  record[1] = swiftmark_clock() - record[1];
  swiftmark_record("empty", record, 2, "");
  finish();
}

// A cost that comes only now and then, such as a flush, would fall outside a few slow calls.
static long enough_operations(int64_t elapsed) {
  long calls = operations;
  while (calls * task.batches < ENOUGH_CALLS && (calls + 1) * task.batches * elapsed <= task.budget * operations)
    calls++;
  return calls;
}

// The first operation pays for lazy set-up, so it plays no part in choosing the batch size.
static long next_timed_batch(int64_t elapsed) {
  static int64_t batches;
  if (step == 0) return isWarm = traits & SWIFTMARK_COLD, clockRuns = 1, operations = 1;
  if (isWarm) {
    report_batch("batch");
    if (traits & SWIFTMARK_COLD || ++batches >= task.batches) finish_timing();
    return operations;
  }
  if (step == 1) return report_batch("first"), operations;
  // A block that is mostly paused would take too long to fill a batch.
  int64_t longest = LONGEST_BATCH_IN_LENGTHS * task.batchLength;
  if (measured < task.batchLength && elapsed < longest && operations < __LONG_MAX__ / 8)
    return operations *= measured * 8 < task.batchLength && elapsed * 8 < longest ? 8 : 2;
  if (had_to_own_memory()) return operations;
  isWarm = 1;
  return operations = enough_operations(elapsed);
}

// Counting

// A body that takes the count has a cost for each call too. It gets one call, with the same count on every machine.
enum { WARMUP_OPERATIONS = 2, OPERATIONS_IN_ONE_CALL = 10 };

static int64_t countersAtStart[COUNTERS];

static void report_counts_so_far(const char *kind, void (*read)(int64_t *)) {
  int64_t record[COUNTERS + 1] = {operations};
  read(record + 1);
  for (int i = 0; i < COUNTERS; i++) record[i + 1] -= countersAtStart[i];
  swiftmark_record(kind, record, COUNTERS + 1, "");
}

// Up to ENOUGH_CALLS, the next batch may take about two seconds. Only a quick block goes beyond.
static int can_afford_more(int64_t elapsed) {
  enum { MOST_COUNTED = 1000, AFFORDABLE_NANOSECONDS = 200000000, QUICK_NANOSECONDS = 20000000 };
  return operations < MOST_COUNTED &&
         elapsed < (operations < ENOUGH_CALLS ? AFFORDABLE_NANOSECONDS : QUICK_NANOSECONDS);
}

// The batches have 1, 9, 90 and 900 operations, so that any total is a power of ten.
static long next_counted_batch(int64_t elapsed) {
  int isCold = traits & SWIFTMARK_COLD || task.asIfCold;
  if (step == 0 && !isCold) return WARMUP_OPERATIONS;
  if (!isWarm) {
    swiftmark_read_counters(countersAtStart);
    return isWarm = 1, operations = traits & SWIFTMARK_TAKES_COUNT ? OPERATIONS_IN_ONE_CALL : 1;
  }
  int isAffordable = swiftmark_end_batch ? swiftmark_end_batch(operations) : can_afford_more(elapsed);
  if (isCold || traits & SWIFTMARK_TAKES_COUNT || !(task.operations ? operations < task.operations : isAffordable)) {
    if (tearDown) tearDown();
    report_counts_so_far("counts", swiftmark_read_last_counters);
    finish();
  }
  if (task.inStages) report_counts_so_far("stage", swiftmark_read_counters);
  long batch = 9 * operations;
  operations += batch;
  return batch;
}

// It is not inlined, so that none of its own entry and exit falls into a batch.
__attribute__((noinline)) static long between_batches(void) {
  static int64_t batchBegan;
  if (task.kind == BY_HAND) return !step++;
  tellsCounters = 0;
  int64_t elapsed = swiftmark_clock() - batchBegan;
  long size = task.kind == TIME ? next_timed_batch(elapsed) : next_counted_batch(elapsed);
  step++;
  measured = stretches = 0;
  tellsCounters = isWarm && swiftmark_measuring;
  if (task.kind == TIME) watch_next_batch();
  note_page_faults();
  batchBegan = swiftmark_clock();
  return size;
}

// A counter that wants to know where each operation begins gets a batch one by one, with no pause in between.
__attribute__((noinline)) static long one_by_one(void) {
  static long left;
  if (!left) swiftmark_pause(), left = between_batches(), swiftmark_resume();
  if (tellsCounters) swiftmark_begin_operation();
  long size = traits & SWIFTMARK_TAKES_COUNT ? left : 1;
  return left -= size, size;
}

long swiftmark_next_batch(void) {
  if (swiftmark_begin_operation && task.kind == COUNT) return one_by_one();
  swiftmark_pause();
  long size = between_batches();
  swiftmark_resume();
  return size;
}

#ifdef SWIFTMARK_SUITE
#include "blocks-suite.h"
#endif
