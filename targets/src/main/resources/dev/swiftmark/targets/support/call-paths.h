// The part of sites.c that knows which chain of the user's lines is being executed.
//
// LineTracing.java wraps each call of the program's in swiftmark_enter_site and swiftmark_leave_site, which
// keep a list on the stack. A chain gets an entry in the table of paths only once something is charged to it.
#pragma once
#include "heap.h"

// SiteTable.java defines the names and the sites.
struct name_of_code {
  const char *text;
  // The name was reported under this number, if it is not 0.
  int32_t number;
};

struct site {
  const struct site *inlinedInto;
  struct name_of_code *function, *file;
  int32_t line;
};

struct call {
  struct call *outer;
  const struct site *site;
  uint32_t *pathOfTask;
  uintptr_t path;
};

// These two have no site. The second stands for the callers of the paths that found the table nearly full.
enum { NO_PATH, CUT_PATH, FIRST_PATH };

struct path {
  const struct site *site;
  uint32_t caller, nextInBucket;
  int64_t counts[BYTES + 1];
  // The bytes that it holds in an operation, and held when sites.c last looked for a new peak.
  struct held {
    int64_t now, atPeak;
    uint32_t operation, peaksSeen;
  } held;
};

#ifdef SWIFTMARK_BOARD
enum { MOST_PATHS = MEMORY_SIZE / 16 / sizeof(struct path), BUCKET_BITS = 7 };
#else
enum { MOST_PATHS = sizeof(void *) == 8 ? 1 << 17 : 1 << 15, BUCKET_BITS = 16 };
#endif

static struct path *paths;
static uint32_t *buckets, pathCount = FIRST_PATH;

#if defined(SWIFTMARK_EMBEDDED) || defined(__wasm__)
static struct call *innermostCall;
static struct call *innermost_call(void) { return innermostCall; }
static void set_innermost_call(struct call *call) { innermostCall = call; }
static uint32_t claim_path(void) { return pathCount++; }
static uint32_t first_in(uint32_t *bucket) { return *bucket; }
static void publish(uint32_t *bucket, uint32_t path) { paths[path].nextInBucket = *bucket, *bucket = path; }
#else
// This is no thread-local variable, since some systems allocate for those.
static pthread_key_t callKey;
static struct call *innermost_call(void) { return pthread_getspecific(callKey); }
static void set_innermost_call(struct call *call) { pthread_setspecific(callKey, call); }
static uint32_t claim_path(void) { return __atomic_fetch_add(&pathCount, 1, __ATOMIC_RELAXED); }
static uint32_t first_in(uint32_t *bucket) { return __atomic_load_n(bucket, __ATOMIC_ACQUIRE); }

// It takes no lock, since a thread can be stopped anywhere. Two that add the same path are summed later.
static void publish(uint32_t *bucket, uint32_t path) {
  while (!__atomic_compare_exchange_n(bucket, &paths[path].nextInBucket, path, 1, __ATOMIC_RELEASE, __ATOMIC_RELAXED))
    continue;
}
#define HAS_CALL_KEY
#endif

// Asynchronous calls leave nothing on the stack, so each task keeps the path on which it last left the user's code.
// That lies in the slot after its birthplace, which no other block can have. Android allocates to find the current
// task.
#if defined(SWIFTMARK_EMBEDDED) || defined(__ANDROID__)
static uint32_t *path_of_task(void *task) { return (void)task, NULL; }
static uint32_t *path_of_current_task(void) { return NULL; }
#else
static uint32_t *path_of_task(void *task) {
  uintptr_t address = UNTAGGED(task), next = address + (1 << GRANULE_BITS);
  int hasSlot = task && swiftmark_regions && swiftmark_regions[address >> REGION_BITS].states;
  return hasSlot && next >> REGION_BITS == address >> REGION_BITS ? birthplace_of(task) + 1 : NULL;
}
static uint32_t *path_of_current_task(void) { return path_of_task(swiftmark_current_task()); }
#endif

static void prepare_paths(void) {
#ifdef HAS_CALL_KEY
  pthread_key_create(&callKey, NULL);
#endif
  buckets = reserve(sizeof *buckets << BUCKET_BITS);
  paths = reserve(MOST_PATHS * sizeof *paths);
}

// The program's first call comes before it can start a thread.
void swiftmark_enter_site(struct call *call, const struct site *site) {
  if (!paths) prepare_paths();
  *call = (struct call){innermost_call(), site, path_of_current_task(), NO_PATH};
  set_innermost_call(call);
}

void swiftmark_leave_site(struct call *call) { set_innermost_call(call->outer); }

static uint32_t path_to(uint32_t caller, const struct site *site) {
  uint32_t hash = ((uint32_t)(uintptr_t)site + caller * 0x9e3779b1u) * 0x85ebca6bu;
  uint32_t *bucket = &buckets[hash >> (32 - BUCKET_BITS)];
  for (uint32_t path = first_in(bucket); path; path = paths[path].nextInBucket)
    if (paths[path].site == site && paths[path].caller == caller) return path;
  // The last quarter is for lines without their callers, so that the figures by line stay whole.
  if (pathCount >= MOST_PATHS / 4 * 3 && caller != CUT_PATH) return path_to(CUT_PATH, site);
  uint32_t path = pathCount < MOST_PATHS ? claim_path() : MOST_PATHS;
  if (path >= MOST_PATHS) return CUT_PATH;
  paths[path].site = site, paths[path].caller = caller;
  publish(bucket, path);
  return path;
}

// Recursion is folded: a function that is already on the path goes on from its first place there.
static uint32_t extended(uint32_t path, const struct site *site) {
  if (site->inlinedInto) path = extended(path, site->inlinedInto);
  for (uint32_t at = path; at >= FIRST_PATH; at = paths[at].caller)
    if (paths[at].site->function == site->function) return path_to(paths[at].caller, site);
  return path_to(path, site);
}

// A call is no part of the path of a task that runs within it.
static uint32_t path_within(const struct call *call, const uint32_t *pathOfTask) {
  if (pathOfTask && (!call || call->pathOfTask != pathOfTask)) return *pathOfTask;
  return call ? call->path : NO_PATH;
}

static uint32_t current_path(void) {
  if (!paths) return NO_PATH;
  // The list can be as deep as the stack allows, so it is turned round in place of recursing.
  struct call *known = innermost_call(), *unknown = NULL;
  while (known && !known->path) {
    struct call *outer = known->outer;
    known->outer = unknown, unknown = known, known = outer;
  }
  while (unknown) {
    struct call *inner = unknown->outer;
    unknown->path = extended(path_within(known, unknown->pathOfTask), unknown->site);
    unknown->outer = known, known = unknown, unknown = inner;
  }
  return path_within(known, path_of_current_task());
}

// It comes before each asynchronous call or return. The function that goes on afterwards is on the path already, and
// so folds what came after it away.
void swiftmark_await_site(const struct site *site) {
  if (!paths) prepare_paths();
  uint32_t *path = path_of_current_task();
  if (path) *path = extended(*path, site);
}
