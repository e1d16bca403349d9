// The part of leaks.c that decides what a benchmark block's operations answer for, once the marking is done.
#pragma once

static size_t soughtSize;

static int is_like_leak(char *block, uint8_t state) {
  return !(state & (REACHED | OBJECT)) && origin_of(block) == MEASURED && asked_size(block) == soughtSize;
}

static void settle_as_leaked(const void *start, size_t size) {
  EACH_ADDRESS(address, start, size) {
    uint8_t *state = STATE_AROUND(address);
    if (state && (*state & (REACHED | DOUBTED)) == (REACHED | DOUBTED))
      *state &= ~REACHED, pending[pendingCount++] = address;
  }
}

// The frames often keep the address of the last operation's raw memory. Where earlier operations have lost just such
// a block, that one is lost as well, or will be by the next.
static void blame_last_operation(const void *start, size_t size) {
  EACH_ADDRESS(address, start, size) {
    uint8_t *state = STATE_AROUND(address);
    if (!state || (*state & (REACHED | DOUBTED | OBJECT)) != (REACHED | DOUBTED)) continue;
    soughtSize = asked_size(address);
    if (!each_block(is_like_leak)) continue;
    for (settle_as_leaked(word, WORD); pendingCount;) {
      char *block = pending[--pendingCount];
      scan_block(block, *state_of(block), settle_as_leaked, settle_as_leaked);
    }
  }
}

static void blame_words(const void *start, size_t size) {
  EACH_ADDRESS(address, start, size) {
    uint8_t *state = STATE_AROUND(address);
    if (!state || *state & REACHED || origin_of(address) != UNMEASURED) continue;
    set_origin(address, EARLIER);
    pending[pendingCount++] = address;
  }
}

// What set-up made is the operation's leak where another of its leaks holds it.
static int blame_what_a_leak_holds(char *block, uint8_t state) {
  enum origin origin = origin_of(block);
  if (origin == UNMEASURED) *tally_of(block) = 0;
  if (state & REACHED || (origin != MEASURED && origin != EARLIER)) return 0;
  for (pending[pendingCount++] = block; pendingCount;) {
    block = pending[--pendingCount];
    scan_block(block, *state_of(block), blame_words, blame_words);
  }
  return 1;
}
