// The part of counter-full.c that sees every block of the C heap come and go.
#pragma once
#include <errno.h>
#include <string.h>
#include <unistd.h>

struct region *swiftmark_regions;
uintptr_t swiftmark_heap_tag;

#ifdef __GLIBC__
#include <sys/auxv.h>

// The C library and the loader point to some blocks only from memory of their own, which is not scanned.
static _Thread_local int isForSystem;
#define IS_FOR_SYSTEM isForSystem
#define FOR_SYSTEM(call)            \
  ({                                \
    isForSystem++;                  \
    __typeof__(call) result = call; \
    isForSystem--;                  \
    result;                         \
  })

static uintptr_t loaderStart, loaderSize;

// A static program has no loader.
static void find_loader(void) {
  const ElfW(Ehdr) *header = (const void *)(loaderStart = getauxval(AT_BASE));
  for (int index = 0; header && index < header->e_phnum; index++) {
    const ElfW(Phdr) *segment = (const ElfW(Phdr) *)(loaderStart + header->e_phoff) + index;
    if (segment->p_type == PT_LOAD) loaderSize = segment->p_vaddr + segment->p_memsz;
  }
}

static void *excused_if_for_loader(void *block, void *caller) {
  if (block && (uintptr_t)caller - loaderStart < loaderSize) set_origin(block, EXCUSED);
  return block;
}
#define FOR_CALLER(block) excused_if_for_loader(block, __builtin_return_address(0))
#else
#define IS_FOR_SYSTEM 0
#define FOR_SYSTEM(call) call
#define FOR_CALLER(block) block
static void find_loader(void) {}
#endif

static void open_region(uintptr_t index) {
  uint8_t *none = NULL;
  __atomic_compare_exchange_n(&swiftmark_regions[index].states, &none, reserve(REGION_TABLES), 0, __ATOMIC_RELEASE,
                              __ATOMIC_ACQUIRE);
  __atomic_fetch_or(&regions_in_use()[index / 64], (uint64_t)1 << index % 64, __ATOMIC_RELEASE);
}

static void *allocated(void *block, size_t size) {
  if (!block) return NULL;
  uintptr_t address = UNTAGGED(block);
  // The first allocation comes before any second thread.
  if (!swiftmark_regions) {
    remember_globals(), find_loader();
    swiftmark_regions = reserve(REGIONS * sizeof *swiftmark_regions + REGIONS / 8);
    swiftmark_heap_tag = (uintptr_t)block - address;
  }
  struct region *region = &swiftmark_regions[address >> REGION_BITS];
  if (!__atomic_load_n(&region->states, __ATOMIC_ACQUIRE)) open_region(address >> REGION_BITS);
  uintptr_t granule = (address >> GRANULE_BITS) % GRANULES;
  book_allocation(block, size, scanning || IS_FOR_SYSTEM ? EXCUSED : newBlocks);
  region->states[granule] = BLOCK;
  if (GRANULES - granule > region->fromEnd) RAISE(region->fromEnd, GRANULES - granule);
  if (granule > region->last) RAISE(region->last, granule);
  return block;
}

// Objects leave when their memory goes and not when our counts say so: the balance stays a real check.
static void freed(void *block) {
  uint8_t *state = state_of(block);
  if (!state) return;
  // Foundation frees a URL that it has moved elsewhere with no release, which gives up its references all the same.
  if (*state & OBJECT && is_untouched_by_teardown(block)) book(RELEASES, block, references_to(block));
  book_free(block), *state = 0;
}

#ifdef __APPLE__
// Each library is bound to the system's malloc by name, but malloc tells this function what it does.
extern void (*malloc_logger)(uint32_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uint32_t);

static void log_allocator(uint32_t kind, uintptr_t zone, uintptr_t first, uintptr_t second, uintptr_t block,
                          uint32_t frames) {
  enum { ALLOCATES = 2, FREES = 4 };
  (void)zone, (void)frames;
  // Another thread must not unmap what the scan is reading.
  while (kind & FREES && scanning && !is_scanner()) usleep(100);
  if (kind & FREES) freed((void *)first);
  if (kind & ALLOCATES) allocated((void *)block, kind & FREES ? second : first);
}

__attribute__((constructor)) static void watch_allocator(void) { malloc_logger = log_allocator; }

#else
#if defined(LINKAGE_STATIC_ALL)
#define ALLOCATOR(name) __wrap_##name
#define REAL(name) __real_##name
#define REAL_ALIGNED __real_aligned_alloc
#elif defined(__ANDROID__)
#define ALLOCATOR(name) name
#define REAL(name)                                                    \
  ({                                                                  \
    static void *found;                                               \
    (__typeof__(name) *)(found ?: (found = dlsym(RTLD_NEXT, #name))); \
  })
#define REAL_ALIGNED REAL(memalign)
#else
#define ALLOCATOR(name) name
#define REAL(name) __libc_##name
#define REAL_ALIGNED __libc_memalign
#endif
#if defined(LINKAGE_STATIC_ALL) || !defined(__ANDROID__)
void *REAL(malloc)(size_t), *REAL(calloc)(size_t, size_t), *REAL(realloc)(void *, size_t),
    *REAL_ALIGNED(size_t, size_t), REAL(free)(void *);
#endif

// An executable at a fixed address has its heap low down, where ordinary integers look like pointers
// and hide leaks. With a page in the break's way, glibc takes its memory from high addresses.
// Wasm can only leave a gap, for which some runtimes pay in memory.
static void keep_heap_high(void) {
#ifdef __wasm__
  if (!swiftmark_regions) reserve(16 << 20);
#elif defined(__GLIBC__)
  if (swiftmark_regions) return;
  uintptr_t page = getpagesize(), end = (uintptr_t)sbrk(0);
  if (end <= UINT32_MAX)
    mmap((void *)((end + page - 1) & -page), page, PROT_NONE, MAP_PRIVATE | MAP_ANON | MAP_FIXED, -1, 0);
#endif
}

#ifdef LINKAGE_STATIC_ALL
// musl's other functions call its malloc, and --wrap sends those calls here too.
static _Thread_local int nested;
#define NEW(call, size) (keep_heap_high(), nested = 1, block = call, nested = 0, allocated(block, size))
#else
enum { nested = 0 };
#define NEW(call, size) (keep_heap_high(), block = call, allocated(block, size))
#endif

// mimalloc would put two small blocks in one granule.
static size_t roomy(size_t size) { return size < 1 << GRANULE_BITS ? 1 << GRANULE_BITS : size; }

// New memory is zeroed, so that what it held before cannot hide a leak.
void *ALLOCATOR(malloc)(size_t size) {
  void *block;
  if (nested) return REAL(malloc)(size);
  if (!NEW(REAL(calloc)(1, roomy(size)), size)) return NULL;
#ifndef __GLIBC__
  // Other allocators leave a block's spare room as it was.
  memset((char *)block + size, 0, block_size(block) - size);
#endif
  return FOR_CALLER(block);
}
void *ALLOCATOR(calloc)(size_t count, size_t size) {
  return __builtin_mul_overflow(count, size, &size) ? NULL : FOR_CALLER(ALLOCATOR(malloc)(size));
}
void *ALLOCATOR(memalign)(size_t alignment, size_t size) {
  void *block;
  return NEW(REAL_ALIGNED(roomy(alignment), roomy(size)), size) ? memset(block, 0, block_size(block)) : NULL;
}
void *ALLOCATOR(aligned_alloc)(size_t alignment, size_t size) { return ALLOCATOR(memalign)(alignment, size); }
void *ALLOCATOR(valloc)(size_t size) { return ALLOCATOR(memalign)(sysconf(_SC_PAGESIZE), size); }
int ALLOCATOR(posix_memalign)(void **result, size_t alignment, size_t size) {
  if (alignment < sizeof(void *) || alignment & (alignment - 1)) return EINVAL;
  return (*result = ALLOCATOR(memalign)(alignment, size)) ? 0 : ENOMEM;
}
void ALLOCATOR(free)(void *block) {
  if (!scanning) return freed(block), REAL(free)(block);
  // Another thread must not unmap what the scan is reading, so the block stays, and is no leak.
  if (state_of(block)) book_free(block), note_block(block, 0, SPARE);
}
void *ALLOCATOR(realloc)(void *old, size_t size) {
  void *block;
  uint8_t *state = state_of(old);
  if (old && !state) return NEW(REAL(realloc)(old, size ? roomy(size) : 0), size);
  size_t kept = old ? block_size(old) : 0, asked = old ? asked_size(old) : 0;
  freed(old);
  if (NEW(REAL(realloc)(old, size ? roomy(size) : 0), size)) {
    if (block_size(block) > kept) memset((char *)block + kept, 0, block_size(block) - kept);
  } else if (old && size) {
    // A block that cannot grow stays as it was.
    *state = BLOCK, add(&freedBytes, -(int64_t)asked);
  }
  return FOR_CALLER(block);
}

#if defined(LINKAGE_STATIC_ALL)
// mimalloc, the allocator of the Static Linux SDK, serves all of these without calling malloc.
char *__wrap_strndup(const char *text, size_t most) {
  size_t length = strnlen(text, most);
  char *copy = ALLOCATOR(malloc)(length + 1);
  return copy ? memcpy(copy, text, length) : NULL;
}
char *__wrap_strdup(const char *text) { return __wrap_strndup(text, SIZE_MAX); }
void *__wrap_reallocarray(void *old, size_t count, size_t size) {
  return __builtin_mul_overflow(count, size, &size) ? (errno = ENOMEM, NULL) : ALLOCATOR(realloc)(old, size);
}

// Each form of C++'s new and delete exists for one object and for an array. Each needs its true parameters, even those
// that it ignores: a Wasm module in which a call has more arguments than its function is invalid.
#define IGNORED __attribute__((unused))
#define NEW_OPERATORS(suffix, block, ...)                   \
  void *__wrap__Znwm##suffix(__VA_ARGS__) { return block; } \
  void *__wrap__Znam##suffix(__VA_ARGS__) { return block; }
#define DELETE_OPERATORS(suffix, ...)                                 \
  void __wrap__ZdlPv##suffix(__VA_ARGS__) { ALLOCATOR(free)(block); } \
  void __wrap__ZdaPv##suffix(__VA_ARGS__) { ALLOCATOR(free)(block); }
NEW_OPERATORS(, ALLOCATOR(malloc)(size) ?: (abort(), NULL), size_t size)
NEW_OPERATORS(RKSt9nothrow_t, ALLOCATOR(malloc)(size), size_t size, IGNORED void *nothrow)
NEW_OPERATORS(St11align_val_t, ALLOCATOR(memalign)(alignment, size) ?: (abort(), NULL), size_t size, size_t alignment)
NEW_OPERATORS(St11align_val_tRKSt9nothrow_t, ALLOCATOR(memalign)(alignment, size), size_t size, size_t alignment,
              IGNORED void *nothrow)
DELETE_OPERATORS(, void *block)
DELETE_OPERATORS(m, void *block, IGNORED size_t size)
DELETE_OPERATORS(St11align_val_t, void *block, IGNORED size_t alignment)
DELETE_OPERATORS(mSt11align_val_t, void *block, IGNORED size_t size, IGNORED size_t alignment)
#endif
#endif
