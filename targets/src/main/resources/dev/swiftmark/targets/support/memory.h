// What the counter of the full runtime needs from each system: fresh memory, the size of a block,
// and the roots from which objects are reached.
#pragma once
#include <stdlib.h>

#if defined(__ANDROID__) && defined(__aarch64__)
// Android's heap has the top byte of a pointer, so Swift keeps its own tags in the next.
#define UNTAGGED(pointer) ((uintptr_t)(pointer) & 0x00ffffffffffffff)
#define ADDRESS_IN(word) ((word) & 0x000ffffffffffff8)
#define NO_OBJECT ((uintptr_t)1 << 55)
#else
#define UNTAGGED(pointer) ((uintptr_t)(pointer))
#define ADDRESS_IN(word) ((word) & (uintptr_t)0x00ffffffffffffff & -sizeof(void *))
#define NO_OBJECT ((uintptr_t)(1ull << 63))
#endif

#if __SIZEOF_POINTER__ == 8
// Threads can allocate while the heap is scanned. Untouched pages cost nothing.
enum { ADDRESS_BITS = 48, REGION_BITS = 30, SPARE_BLOCKS = 1 << 24 };
#else
enum { ADDRESS_BITS = 32, REGION_BITS = 22, SPARE_BLOCKS = 1 << 16 };
#endif

#ifdef __wasm__
#include <malloc.h>

enum { SHARED_TAIL = sizeof(size_t) };

static inline size_t block_size(void *block) { return malloc_usable_size(block); }

static inline void *reserve(size_t size) {
  uintptr_t page = __builtin_wasm_memory_grow(0, size / 65536 + 1);
  if (page == UINTPTR_MAX) abort();
  return (void *)(page * 65536);
}

#include "heap-wasm-globals.h"

#else
#include <limits.h>
#include <pthread.h>
#include <sys/mman.h>

static inline void *reserve(size_t size) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) abort();
  return memory;
}

static inline void remember_globals(void) {}

#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <malloc/malloc.h>

// The system's own keys come before those that a program can have.
enum { SHARED_TAIL = 0, KEYS = 256 + PTHREAD_KEYS_MAX, VALID_KEY = 0 };

static inline size_t block_size(void *block) { return malloc_size(block); }

static inline void scan_images(scanner *scan) {
  for (uint32_t image = 0; image < _dyld_image_count(); image++) {
    const struct mach_header_64 *header = (const void *)_dyld_get_image_header(image);
    const char *command = (const char *)(header + 1);
    for (uint32_t left = header->ncmds; left--; command += ((const struct load_command *)command)->cmdsize) {
      const struct segment_command_64 *segment = (const void *)command;
      if (segment->cmd == LC_SEGMENT_64 && segment->initprot & VM_PROT_WRITE)
        scan((char *)segment->vmaddr + _dyld_get_image_vmaddr_slide(image), segment->vmsize);
    }
  }
}

#else
#include <link.h>
#include <malloc.h>

#ifdef __ANDROID__
enum { SHARED_TAIL = 0, KEYS = PTHREAD_KEYS_MAX, VALID_KEY = INT_MIN };
#elif defined(__GLIBC__)
// In glibc a block's last word is also the next chunk's header, to which the allocator's lists point.
enum { SHARED_TAIL = sizeof(size_t), KEYS = PTHREAD_KEYS_MAX, VALID_KEY = 0 };
#else
enum { SHARED_TAIL = 0, KEYS = PTHREAD_KEYS_MAX, VALID_KEY = 0 };
#endif

// Android's allocator insists on its tag, which is the same for every block.
extern uintptr_t swiftmark_heap_tag;
static inline size_t block_size(void *block) {
  return malloc_usable_size((void *)((uintptr_t)block | swiftmark_heap_tag));
}

static inline uint8_t *state_of(const void *block);
static inline void set_origin(void *block, enum origin origin);

struct work_item {
  uintptr_t flags;
  int32_t number;
  struct work_item *next;
  void *others[5];
};

// Each thread keeps a numbered list of Dispatch's spent work items, which still point to their work.
static inline int is_list_of_spent_work(void *block) {
  struct work_item *item = block;
  for (int32_t expected = 0; state_of(item) && block_size(item) / sizeof *item == 1; item = item->next, expected--) {
    if (expected && item->number != expected) return 0;
    expected = item->number;
    if (expected <= 1) return expected == 1 && !item->next && !(*state_of(item) & OBJECT);
  }
  return 0;
}

static inline void scan_thread_local(void **variable, scanner *scan) {
  if (!is_list_of_spent_work(*variable)) return scan(variable, sizeof *variable);
  for (struct work_item *item = *variable; item; item = item->next) set_origin(item, SPARE);
}

static inline int scan_thread_locals(struct dl_phdr_info *image, size_t size, void *context) {
  scanner *scan = context;
  void **threadLocals = size > offsetof(struct dl_phdr_info, dlpi_tls_data) ? image->dlpi_tls_data : NULL;
  // Variables that are not aligned as pointers are hold none.
  if ((uintptr_t)threadLocals % sizeof(void *)) return 0;
  for (const ElfW(Phdr) *segment = image->dlpi_phdr; segment < image->dlpi_phdr + image->dlpi_phnum; segment++)
    for (size_t i = 0; segment->p_type == PT_TLS && threadLocals && i < segment->p_memsz / sizeof(void *); i++)
      if (threadLocals[i]) scan_thread_local(&threadLocals[i], scan);
  return 0;
}

static inline int scan_image(struct dl_phdr_info *image, size_t size, void *context) {
  scanner *scan = context;
  for (const ElfW(Phdr) *segment = image->dlpi_phdr; segment < image->dlpi_phdr + image->dlpi_phnum; segment++)
    if (segment->p_type == PT_LOAD && segment->p_flags & PF_W)
      scan((char *)image->dlpi_addr + segment->p_vaddr, segment->p_memsz);
  return scan_thread_locals(image, size, context);
}

static inline void scan_images(scanner *scan) { dl_iterate_phdr(scan_image, scan); }
#endif

static inline void scan_thread_keys(scanner *scan) {
  // Until a key has been made, musl has no table to read.
  static int made;
  if (!made) made = !pthread_key_create(&(pthread_key_t){0}, NULL);
  for (int key = 0; key < KEYS; key++) {
    void *value = pthread_getspecific(key | VALID_KEY);
    if (value) scan(&value, sizeof value);
  }
}

static inline void scan_roots(scanner *scan) { scan_images(scan), scan_thread_keys(scan); }
#endif
