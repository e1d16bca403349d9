#include <string.h>

#include "hal/checksum.h"

extern int calibration;
extern const int hundred;
void report(int value);
