#include <hal/checksum.h>
#include <stdio.h>

#include "board.h"

__attribute__((section(".fast_ram"))) volatile int table[] = {
#include "table.inc"
};
int calibration;

__attribute__((constructor)) static void calibrate(void) { calibration = table[0] * STACK_SIZE; }

int checksum(int index) { return table[index]; }
void report(int value) { printf("%d\n", value); }
