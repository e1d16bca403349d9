// What Embedded Swift calls in place of the C library, from the snapshots of October 2026 on.
#include <stdlib.h>
#include <string.h>

#include "support.h"

enum { ZERO_MEMORY = 1, USUAL_ALIGNMENT = 16 };

int putchar(int), posix_memalign(void **, size_t, size_t);
void arc4random_buf(void *, size_t);

void *_swift_allocate(size_t alignment, size_t size, uint64_t flags) {
  void *block;
  if (posix_memalign(&block, alignment ?: USUAL_ALIGNMENT, size ?: 1)) return NULL;
  return flags & ZERO_MEMORY ? memset(block, 0, size) : block;
}

void *_swift_typedAllocate(size_t size, size_t alignment, uint64_t flags, uint64_t type) {
  return _swift_allocate(alignment, size, flags);
}
void _swift_deallocate(void *block, size_t alignment, size_t size, uint64_t flags) { free(block); }
void _swift_typedDeallocate(void *block, size_t size, size_t alignment, uint64_t flags, uint64_t type) { free(block); }
void _swift_generateRandom(void *buffer, size_t size) { arc4random_buf(buffer, size); }
void _swift_generateRandomHashSeed(void *buffer, size_t size) { arc4random_buf(buffer, size); }
void _swift_lockStandardOutput(void) {}
void _swift_unlockStandardOutput(void) {}

size_t _swift_writeToStandardOutput(const unsigned char *text, size_t length) {
  for (size_t i = 0; i < length; i++) putchar(text[i]);
  return length;
}

// Swift traps when these return.
void _swift_reportError(const unsigned char *message, size_t length, uint64_t flags) {
  _swift_writeToStandardOutput(message, length), putchar('\n');
}

void _swift_reportErrorAt(const unsigned char *message, size_t length, const unsigned char *file, size_t fileLength,
                          size_t line, uint64_t flags) {
  _swift_reportError(message, length, flags);
}
