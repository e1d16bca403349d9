// The part of blocks.c that drives a benchmark of a suite for package-benchmark. One call of its body is `scale`
// operations, and every record speaks of operations. It warms up as its configuration says, so it has no first call to
// report. A timed batch is followed by
//   cpu NANOSECONDS            of all threads, or -1 where its stretches were too short for that clock
// and a timing ends with the lengths of single calls, in
//   calls SCALE NANOSECONDS...
#pragma once
#include <time.h>
#include <unistd.h>

// It is the default of `maxIterations`. A lower one is a choice, on which the benchmark's state may depend.
enum { USUAL_ITERATIONS = 10000 };

static struct {
  long scale, warmups, iterations;
  int64_t duration;
} terms;

static long callsLeft, callsLeftInBatch, callsInBatch, iteration;
static int isOver;

void swiftmark_enter_folder(const void *path) {
#ifdef __wasm__
  (void)path;
#else
  // A container or a device lacks the folder, and then also the files in it.
  (void)!chdir(path);
#endif
}

int swiftmark_is_listing(void) { return task.kind == LIST; }

void swiftmark_declare(const void *kind, const void *block, long number, const void *text) {
  swiftmark_record(kind, (int64_t[]){id_of(block), number}, 2, text);
}

// A copy's records reach the harness with those of other blocks. It says nothing, and is then run again alone.
void swiftmark_fail(const void *reason) {
  if (task.kind == BY_HAND) {
    for (const char *next = reason; *next; next++) (void)!write(STDERR_FILENO, next, 1);
    (void)!write(STDERR_FILENO, "\n", 1);
    _exit(1);
  }
  if (!isCopy) swiftmark_record("failed", NULL, 0, reason);
  swiftmark_exit();
}

// The processor's time

static int readsCpu;
static int64_t cpu;

static int64_t cpu_clock(void) {
#ifdef __wasm__
  return 0;
#else
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec * 1000000000ll + now.tv_nsec;
#endif
}

static int isOn;

// The benchmark holds one pause whenever it is not measuring.
static inline void set_measuring(int on) {
  if (on == isOn) return;
  isOn = on;
  if (!on) swiftmark_pause();
  if (readsCpu) cpu += on ? -cpu_clock() : cpu_clock();
  if (on) swiftmark_resume();
}

static void report_cpu(int64_t inBatch, int64_t itsStretches) {
  enum { TRIALS = 16 };
  int64_t least = INT64_MAX;
  for (int trial = 0; readsCpu && trial < TRIALS; trial++) {
    cpu = 0, set_measuring(1), set_measuring(0);
    if (cpu < least) least = cpu;
  }
  swiftmark_record("cpu", &(int64_t){readsCpu ? inBatch - least * itsStretches : -1}, 1, "");
}

// Starting and stopping

// What precedes `startMeasurement` cannot be taken out of a count afterwards. So the warm-up learns which call of it
// opens the measurement: the last before any stop, or 0 where the body's beginning does.
static long opening, starts;
static int isLearning, hasStopped;

static void fail_for_irregular_starts(void) {
  swiftmark_fail(
      "It calls startMeasurement() at other points in some iterations than in others, or twice with no stop "
      "between. Call it alike in each.");
}

void swiftmark_start_measurement(void) {
  if (!hasStopped) starts++;
  if (isLearning || isOver || starts < opening) return;
  if (isOn) fail_for_irregular_starts();
  set_measuring(1);
}

void swiftmark_stop_measurement(void) { set_measuring(0), hasStopped = 1; }

// Custom metrics

enum { MOST_CUSTOM_METRICS = 64 };

static struct {
  int64_t sum, values, divisor;
} customs[MOST_CUSTOM_METRICS];

void swiftmark_add_custom_value(long place, long value, long divisor) {
  if (!isWarm || isOver || place >= MOST_CUSTOM_METRICS) return;
  customs[place].sum += value, customs[place].values++, customs[place].divisor = divisor;
}

static void report_custom_values(void) {
  for (int place = 0; place < MOST_CUSTOM_METRICS; place++)
    if (customs[place].values)
      swiftmark_record("custom", (int64_t[]){place, customs[place].sum, customs[place].values, customs[place].divisor},
                       4, "");
}

// Timing

// Reading the clock must be a small part of a single call, and the processor's clock is a system call.
enum { SHORTEST_SINGLE_NANOSECONDS = 1000, SHORTEST_CPU_STRETCH_NANOSECONDS = 20000, MOST_SINGLES = 100 };

static int64_t singles[MOST_SINGLES];
static int singlesTaken, singlesWanted;

static long least_of(long one, long other) { return one < other ? one : other; }

static void report_singles(void) {
  enum { IN_A_RECORD = 20 };
  for (int first = 0; first < singlesTaken; first += IN_A_RECORD) {
    int64_t record[1 + IN_A_RECORD] = {terms.scale};
    int count = least_of(IN_A_RECORD, singlesTaken - first);
    for (int i = 0; i < count; i++) record[1 + i] = singles[first + i];
    swiftmark_record("calls", record, 1 + count, "");
  }
}

static void keep_single(void) {
  if (singlesTaken == MOST_SINGLES) return;
  int64_t length = measured, itsStretches = stretches;
  singles[singlesTaken++] = length - cost_of_stretches(itsStretches);
}

// Each batch must be as long as the others, so calibration stops where a larger one would leave too few calls.
static long calibrated_calls(int64_t elapsed) {
  int64_t longest = LONGEST_BATCH_IN_LENGTHS * task.batchLength;
  long larger = callsInBatch * (measured * 8 < task.batchLength && elapsed * 8 < longest ? 8 : 2);
  int isShort = measured < task.batchLength && elapsed < longest && operations < __LONG_MAX__ / 16;
  if (isShort && larger <= callsLeft / (task.batches + 1)) return larger;
  if (callsInBatch <= callsLeft / (task.batches + 1) && had_to_own_memory()) return callsInBatch;
  isWarm = 1;
  readsCpu = measured >= stretches * SHORTEST_CPU_STRETCH_NANOSECONDS || stretches == 1;
  long calls = isShort ? larger : enough_operations(elapsed) / terms.scale;
  calls = least_of(calls, least_of(callsLeft / task.batches, __LONG_MAX__ / terms.scale));
  return calls ? calls : 1;
}

static long next_timed_calls(int64_t elapsed) {
  // A call of this length needs no batch around it, and only one is taken in a fork.
  const int64_t slow = 100000000, verySlow = 500000000;
  static int64_t batches;
  if (step == 0) return clockRuns = readsCpu = 1, isWarm = callsLeft <= task.batches, 1;
  if (singlesWanted) return keep_single(), singlesTaken < singlesWanted;
  if (!isWarm && (callsInBatch > 1 || elapsed < slow || swiftmark_measuring)) return calibrated_calls(elapsed);
  isWarm = 1;
  int64_t length = measured, itsStretches = stretches, itsCpu = cpu;
  report_batch("batch"), report_cpu(itsCpu, itsStretches);
  if (callsInBatch == 1) measured = length, stretches = itsStretches, keep_single();
  if (++batches < task.batches && !(task.budget && elapsed > verySlow)) return callsInBatch;
  if (callsInBatch == 1 || !task.budget || length < callsInBatch * SHORTEST_SINGLE_NANOSECONDS) return 0;
  readsCpu = 0;
  return singlesWanted = least_of(callsInBatch, MOST_SINGLES), 1;
}

// Counting

// Many operations in each call leave less to learn from further calls.
static int can_afford_more_calls(int64_t elapsed) {
  enum { MOST_CALLS = 1000, BRIEF_NANOSECONDS = 1000000 };
  if (terms.scale == 1) return can_afford_more(elapsed);
  return operations / terms.scale < MOST_CALLS && elapsed < BRIEF_NANOSECONDS && operations < __LONG_MAX__ / 16;
}

static long next_counted_calls(int64_t elapsed) {
  if (step == 0) {
    swiftmark_read_counters(countersAtStart);
    return isWarm = 1, operations = terms.scale, 1;
  }
  long more = 9 * (operations / terms.scale);
  int isAffordable = swiftmark_end_batch ? swiftmark_end_batch(operations) : can_afford_more_calls(elapsed);
  if (more > callsLeft || !(task.operations ? operations < task.operations : isAffordable)) return 0;
  if (task.inStages) report_counts_so_far("stage", swiftmark_read_counters);
  operations *= 10;
  return more;
}

// Calls

void swiftmark_begin_benchmark(long scale, long warmups, long iterations, long milliseconds) {
  enum { FORKS = 5 };
  terms.scale = scale, terms.warmups = warmups, terms.iterations = iterations;
  // The duration is for the whole benchmark, and the budget for one fork of it.
  int64_t share = 1 + (int64_t)milliseconds * 1000000 / FORKS;
  if (task.kind == TIME && task.budget > share) task.budget = share;
  callsLeft = task.kind == BY_HAND ? 1 : iterations < USUAL_ITERATIONS ? warmups + iterations : __LONG_MAX__;
  isLearning = !(traits & SWIFTMARK_COLD);
  isOver = iteration = callsInBatch = callsLeftInBatch = starts = opening = 0;
  swiftmark_pause();
}

// A quick body gets a second call, since the first may take another course, as for a lazy set-up.
static long next_warm_up(int64_t elapsed) {
  enum { QUICK_NANOSECONDS = 20000000, FEW_CALLS = 10 };
  if (task.kind == BY_HAND) return callsLeft;
  if (iteration == 0) return terms.warmups > 1 ? terms.warmups : 1;
  if (iteration == 1 && elapsed < QUICK_NANOSECONDS && callsLeft > FEW_CALLS) return 1;
  isLearning = 0;
  if (callsLeft < 1) callsLeft = 1;
  return 0;
}

// It is not inlined, so that none of its own entry and exit falls into a batch.
__attribute__((noinline)) static long next_calls(void) {
  static int64_t batchBegan;
  if (isOver) return 0;
  tellsCounters = 0;
  int64_t elapsed = swiftmark_clock() - batchBegan;
  long calls = isLearning ? next_warm_up(elapsed) : 0;
  if (!isLearning) calls = task.kind == TIME ? next_timed_calls(elapsed) : next_counted_calls(elapsed), step++;
  calls = least_of(calls, callsLeft);
  if (!calls) return isOver = 1, clockRuns = 0;
  callsLeft -= callsInBatch = calls;
  if (task.kind == TIME) operations = calls * terms.scale;
  measured = stretches = cpu = 0;
  tellsCounters = isWarm && !singlesWanted && swiftmark_measuring;
  if (task.kind == TIME && !isLearning && !singlesWanted) watch_next_batch();
  if (!singlesWanted) note_page_faults();
  batchBegan = swiftmark_clock();
  return calls;
}

long swiftmark_next_call(void) {
  if (opening || !callsLeftInBatch) set_measuring(0);
  if (isLearning) opening = starts;
  else if (starts < opening && !isOver) fail_for_irregular_starts();
  if (!callsLeftInBatch && !(callsLeftInBatch = next_calls())) return -1;
  callsLeftInBatch--, starts = hasStopped = 0;
  long current = iteration++;
  // A benchmark may index its data by the iteration, so the numbers stay among those that it was written for.
  if (!isLearning && iteration - terms.warmups >= terms.iterations) iteration = terms.warmups;
  set_measuring(!opening && !isLearning);
  if (tellsCounters && swiftmark_begin_operation) swiftmark_begin_operation();
  return current;
}

void swiftmark_end_calls(void) { isOver = 1, callsLeftInBatch = 0; }

void swiftmark_end_benchmark(void) {
  if (task.kind == BY_HAND) return swiftmark_resume();
  if (task.kind == TIME) report_singles(), finish_timing();
  report_custom_values();
  report_counts_so_far("counts", swiftmark_read_last_counters);
  finish();
}
