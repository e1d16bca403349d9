// picolibc leaves its streams to the platform. The linker drops these unless the program's C prints.
#include <stdio.h>

void swiftmark_write(const char *bytes, size_t length);

static int put(char character, FILE *stream) { return swiftmark_write(&character, 1), (unsigned char)character; }

static FILE console = FDEV_SETUP_STREAM(put, NULL, NULL, _FDEV_SETUP_WRITE);

__attribute__((weak)) FILE *const stdout = &console;
__attribute__((weak)) FILE *const stderr = &console;
