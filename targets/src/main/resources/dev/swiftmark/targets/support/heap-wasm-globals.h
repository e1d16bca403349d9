// The roots of a Wasm module. Its constants lie among its variables and its heap is low, so many a number in a table
// looks like an address. But a word that is as it was before the first allocation holds none.
#pragma once

extern char __global_base[], __data_end[];
__attribute__((weak)) const uintptr_t *swiftmark_first_globals;

static inline void remember_globals(void) {
  size_t size = __data_end - __global_base;
  swiftmark_first_globals = __builtin_memcpy(reserve(size), __global_base, size);
}

static inline void scan_roots(scanner *scan) {
  const uintptr_t *first = swiftmark_first_globals;
  for (const uintptr_t *word = (uintptr_t *)__global_base; first && (char *)(word + 1) <= __data_end; word++, first++)
    if (*word != *first) scan(word, sizeof *word);
}
