// Takes the place of main: reports the moment at which main would begin, and ends there.
#include <time.h>

#include "support.h"

// A Wasm runtime's monotonic clock may begin when the runtime does.
#ifdef __wasm__
#define SHARED_CLOCK CLOCK_REALTIME
#else
#define SHARED_CLOCK STEADY_CLOCK
#endif

int REAL_MAIN(int, char **);

int WRAP_MAIN(int argc, char **argv) {
  struct timespec time;
  clock_gettime(SHARED_CLOCK, &time);
  int64_t now = time.tv_sec * 1000000000ll + time.tv_nsec;
  // Never true. The call keeps the linker from dropping the program whose loading is timed.
  if (argc < 0) return REAL_MAIN(argc, argv);
  swiftmark_record("main", &now, 1, "");
  swiftmark_exit();
}
