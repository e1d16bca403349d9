// Linked with --wrap=main: reports the moment at which main would begin, and ends there.
#include "support.h"

int __real_main(int, char **);

int __wrap_main(int argc, char **argv) {
  int64_t now = swiftmark_clock();
  // Never true. The call keeps the linker from dropping the program whose loading is timed.
  if (argc < 0) return __real_main(argc, argv);
  swiftmark_record("main", &now, 1, "");
  swiftmark_exit();
}
