#define HUNDRED 100
  .section .rodata.hundred, "a"
  .global hundred
  .balign 4
hundred:
  .4byte HUNDRED
