#ifndef __linux__
#include <stddef.h>

extern char _estack[], _sbss[], _ebss[];
int main(int, char **);
void on_tick(void);

void _start(void) {
  for (volatile char *byte = _sbss; byte < _ebss; byte++) *byte = 0;
  main(0, NULL);
}

__attribute__((section(".isr_vector"), used)) const void *const vectors[] = {_estack, _start, on_tick};

unsigned long __stack_chk_guard = 1;
int putchar(int character) { return character; }

static _Alignas(16) char arena[2048];
static size_t used;

int posix_memalign(void **block, size_t alignment, size_t size) {
  *block = arena + used;
  used += (size + 15) & -16;
  return used > sizeof arena;
}
void free(void *block) {}
#endif
