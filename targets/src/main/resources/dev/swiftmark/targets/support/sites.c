// For the traced build: charges each operation to the path of the user's lines that led to it, and says
// where the memory that is left came from. Trace.java reads the report.
#define _GNU_SOURCE
#include "call-paths.h"

// The scan at exit allocates too, and may do so below the line that called exit.
static int hasEnded;

void swiftmark_end_trace(void) { hasEnded = 1; }

static int is_charging(void) { return paths && swiftmark_is_counting && !hasEnded; }

// The peak
//
// A path's part in it is what the path had allocated, less what was freed of that, at the moment of the peak. To copy
// every path's at each new peak would be slow, so a path is brought up to date only before it next changes.

static int64_t level, peak;
static uint32_t operation, peaks, operationOfPeak;

static void catch_up(struct held *held) {
  if (held->peaksSeen == peaks) return;
  held->atPeak = held->operation == operationOfPeak ? held->now : 0;
  held->peaksSeen = peaks;
}

static void hold(uint32_t path, int64_t bytes) {
  struct held *held = &paths[path].held;
  catch_up(held);
  if (held->operation != operation) held->operation = operation, held->now = 0;
  ADD(held->now, bytes), ADD(level, bytes);
  if (level > peak) peak = level, operationOfPeak = operation, peaks++;
}

void swiftmark_trace_operation(void) { operation++, level = 0; }

// The counts

enum { SMALLEST_TASK = 64 };

void swiftmark_charge(int counter, uint32_t times) {
  uint32_t path = is_charging() ? current_path() : NO_PATH;
  if (path) ADD(paths[path].counts[counter], times);
}

void swiftmark_charge_block(void *block, size_t bytes) {
  uint32_t path = *birthplace_of(block) = current_path();
  // Any block that is large enough may be a task, which starts on the path that made it.
  uint32_t *ofTask = bytes >= SMALLEST_TASK ? path_of_task(block) : NULL;
  if (ofTask) *ofTask = path;
  if (!is_charging()) return;
  ADD(paths[path].counts[MALLOCS], 1), ADD(paths[path].counts[BYTES], bytes);
  hold(path, bytes);
}

void swiftmark_charge_free(void *block, size_t bytes) {
  if (is_charging()) hold(*birthplace_of(block), -(int64_t)bytes);
}

// A run can send only so many records, so a table's numbers go on from one full record to the next.

enum { ROOM_FOR_NUMBERS = RECORD_LIMIT - 40, MOST_NUMBERS = 128 };

static struct table {
  const char *kind;
  int64_t *numbers;
  int count, characters;
} table;

static void flush_table(void) {
  if (table.count) swiftmark_record(table.kind, table.numbers, table.count, "");
  table.count = table.characters = 0;
}

static void begin_table(const char *kind) {
  flush_table();
  if (!table.numbers) table.numbers = reserve(MOST_NUMBERS * sizeof *table.numbers);
  table.kind = kind;
}

static void put(int64_t number) {
  int characters = 2 + (number < 0);
  for (uint64_t rest = number < 0 ? -number : number; rest >>= 4;) characters++;
  if (table.count == MOST_NUMBERS || table.characters + characters > ROOM_FOR_NUMBERS) flush_table();
  table.numbers[table.count++] = number, table.characters += characters;
}

static int32_t report_name(const char *text) {
  static int32_t names;
  swiftmark_record("name", (int64_t[]){++names}, 1, text);
  return names;
}

static int32_t number_of(struct name_of_code *name) { return name->number ?: (name->number = report_name(name->text)); }

// Other threads can add paths while the report is made.
static uint32_t reportedPaths;

static void report_paths(void) {
  static struct name_of_code cut = {"(callers left out: the table of call paths was full)", 0}, none = {"", 0};
  static const struct site callersLeftOut = {NULL, &cut, &none, 0};
  begin_table("paths");
  for (uint32_t path = CUT_PATH; path < reportedPaths; path++) {
    const struct site *site = paths[path].site ?: &callersLeftOut;
    put(paths[path].caller), put(number_of(site->function)), put(number_of(site->file)), put(site->line);
    for (int counter = 0; counter <= BYTES; counter++) put(paths[path].counts[counter]);
    catch_up(&paths[path].held);
    put(paths[path].held.atPeak);
  }
}

// The blocks that were not freed, by path and type

struct survivors {
  struct survivors *next;
  // It is NULL for memory that is no object.
  const struct type *type;
  enum fate fate;
  int64_t blocks, bytes;
};

static struct survivors **survivorsByPath;

static struct survivors *new_survivors(void) {
  enum { AT_ONCE = MOST_PATHS / 16 + 1 };
  static struct survivors *spare;
  static int left;
  if (!left) spare = reserve(AT_ONCE * sizeof *spare), left = AT_ONCE;
  return left--, spare++;
}

static void tally(const struct survivor *survivor) {
  const struct type *type = survivor->isObject ? ((struct object *)survivor->block)->type : NULL;
  uint32_t path = *birthplace_of(survivor->block);
  struct survivors **link = &survivorsByPath[path < reportedPaths ? path : NO_PATH];
  while (*link && ((*link)->type != type || (*link)->fate != survivor->fate)) link = &(*link)->next;
  if (!*link) *(*link = new_survivors()) = (struct survivors){NULL, type, survivor->fate, 0, 0};
  (*link)->blocks++, (*link)->bytes += survivor->bytes;
}

// Only classes have names.
static const char *kind_of(const struct type *type) {
#ifndef SWIFTMARK_EMBEDDED
  if (type->kind == TASK_KIND) return "(task)";
  if (type->kind == ERROR_KIND) return "(thrown error)";
#endif
  return (void)type, "(closure context or box)";
}

static int32_t number_of_type(const struct type *type) {
  static struct {
    const struct type *type;
    int32_t number;
  } recent[MOST_PATHS / 64 + 1];
  if (!type) return 0;
  __typeof__(*recent) *slot = &recent[(uintptr_t)type / 8 % (sizeof recent / sizeof *recent)];
  if (slot->type == type) return slot->number;
  char name[RECORD_LIMIT] = "";
  name_type(type, name, sizeof name - 1);
  return slot->type = type, slot->number = report_name(*name ? name : kind_of(type));
}

static void report_survivors(void) {
  begin_table("survivors");
  for (uint32_t path = 0; path < reportedPaths; path++) {
    for (struct survivors *each = survivorsByPath[path]; each; each = each->next)
      put(path), put(number_of_type(each->type)), put(each->fate), put(each->blocks), put(each->bytes);
  }
}

static void forget_figures(void) {
  for (uint32_t path = 0; path < reportedPaths; path++) {
    for (int counter = 0; counter <= BYTES; counter++) paths[path].counts[counter] = 0;
  }
  swiftmark_trace_operation();
  peak = 0, operationOfPeak = operation, peaks++;
}

void swiftmark_report_sites(void) {
  static int hasBlockBegun;
  if (!paths) prepare_paths();
  reportedPaths = pathCount < MOST_PATHS ? pathCount : MOST_PATHS;
  // A block's first reading is its start.
  if (!swiftmark_is_counting && !hasBlockBegun++) return forget_figures();
  survivorsByPath = reserve(reportedPaths * sizeof *survivorsByPath);
  // Naming a type can allocate, so the heap is read first.
  swiftmark_each_survivor(tally);
  report_paths();
  report_survivors();
  flush_table();
  swiftmark_record("traced", 0, 0, "");
}
