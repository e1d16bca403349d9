// The platform layer of support.h for a process that the sampler starts directly.
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "support.h"

uint64_t swiftmark_clock(void) {
  struct timespec now;
  clock_gettime(STEADY_CLOCK, &now);
  return now.tv_sec * 1000000000ull + now.tv_nsec;
}

const char *swiftmark_task(void) { return getenv("SWIFTMARK_TASK"); }

// A descriptor of our own, since programs redirect and close the standard ones.
void swiftmark_write(const char *bytes, size_t length) { (void)!write(RECORD_FD, bytes, length); }

void swiftmark_exit(void) { _exit(0); }

int64_t swiftmark_peak_memory(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return usage.ru_maxrss;
#else
  return usage.ru_maxrss * 1024ll;
#endif
}
