// Decides how often a `benchmark` block runs. One process serves one task:
//   l                    list the blocks and run none
//   t BLOCK BATCH COUNT  time COUNT batches that each last at least BATCH clock units
//   c BLOCK OPERATIONS   count that many operations, or with 0 as many as are quick
//   c BLOCK OPERATIONS 1 the same, and report the counts after each power of ten on the way
// With no task, as when the program is started by hand, each block runs once.
#include "support.h"
#include "Barriers.h"

enum { WARMUP_BATCHES = 1, WARMUP_OPERATIONS = 2, MOST_COUNTED = 1000, QUICK_NANOSECONDS = 20000000 };

static char task;
static int64_t arguments[3], blocksSeen, operations, started;
static int step, batches = -WARMUP_BATCHES, isMeasuring;

static void read_task(void) {
  const char *text = swiftmark_task();
  task = text && *text ? *text++ : 'o';
  for (int i = 0; task != 'o' && i < 3 && *text == ' '; i++)
    while (*++text >= '0') arguments[i] = arguments[i] * 10 + *text - '0';
}

int swiftmark_enter(const void *name) {
  if (!task) read_task();
  step = 0;
  if (task == 'l') swiftmark_record("block", 0, 0, name);
  return task == 'o' || (task != 'l' && blocksSeen++ == arguments[0]);
}

static void time_empty_loop(void) {
  int64_t record[2] = {100000, swiftmark_clock()};
  for (intptr_t left = record[0]; left > 0;) left = swiftmark_hide(left - 1);
  record[1] = swiftmark_clock() - record[1];
  swiftmark_record("empty", record, 2, "");
}

// The first operation pays for lazy set-up, so it plays no part in choosing the batch size.
static intptr_t next_timed_batch(int64_t elapsed) {
  if (step++ < 2) return operations = 1;
  if (batches < 0 && elapsed < arguments[1] && operations < INTPTR_MAX / 8)
    return operations *= elapsed * 8 < arguments[1] ? 8 : 2;
  if (++batches > 0) swiftmark_record("batch", (int64_t[]){operations, elapsed}, 2, "");
  if (batches < arguments[2]) return operations;
  time_empty_loop();
  swiftmark_exit();
}

static int64_t countersAtStart[COUNTERS];

static void report_counts_so_far(const char *kind, void (*read)(int64_t *)) {
  int64_t record[COUNTERS + 1] = {operations};
  read(record + 1);
  for (int i = 0; i < COUNTERS; i++) record[i + 1] -= countersAtStart[i];
  swiftmark_record(kind, record, COUNTERS + 1, "");
}

// The batches have 1, 9, 90 and 900 operations, so that any total is a power of ten.
static intptr_t next_counted_batch(int64_t elapsed) {
  if (step++ == 0) return WARMUP_OPERATIONS;
  if (step == 2) {
    swiftmark_read_counters(countersAtStart);
    return operations = 1;
  }
  int more = arguments[1] ? operations < arguments[1] : operations < MOST_COUNTED && elapsed < QUICK_NANOSECONDS;
  if (!more) {
    report_counts_so_far("counts", swiftmark_read_last_counters);
    swiftmark_exit();
  }
  if (arguments[2]) report_counts_so_far("stage", swiftmark_read_counters);
  intptr_t batch = 9 * operations;
  operations += batch;
  return batch;
}

intptr_t swiftmark_next_batch(void) {
  int64_t elapsed = swiftmark_clock() - started;
  if (isMeasuring) swiftmark_measuring(0);
  intptr_t size = task == 't' ? next_timed_batch(elapsed) : task == 'c' ? next_counted_batch(elapsed) : !step++;
  isMeasuring = swiftmark_measuring && (task == 't' ? batches >= 0 : task == 'c' && step > 1);
  if (isMeasuring && swiftmark_begin_operation) swiftmark_begin_operation();
  if (isMeasuring) swiftmark_measuring(1);
  started = swiftmark_clock();
  return size;
}
