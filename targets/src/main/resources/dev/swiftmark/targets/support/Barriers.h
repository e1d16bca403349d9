// The C half of the Swiftmark module. It includes nothing, so that it imports on bare metal too.
// On every target, a long is Swift's Int.
#pragma once

// What a block says of itself. Block.java reads these bits.
enum { SWIFTMARK_COLD = 1, SWIFTMARK_NO_PARAMETERS = 2, SWIFTMARK_ON_MAIN_ACTOR = 4 };
enum { SWIFTMARK_TAKES_COUNT = 256, SWIFTMARK_NOT_FOR_THIS_PLATFORM = 512 };

// Returns whether this process is to run the block. The suffix of its name, if any, is a slash and its parameter.
int swiftmark_enter_block(const void *_Nonnull name, long suffixBytes, long traits);
static inline int swiftmark_enter(const void *_Nonnull name) { return swiftmark_enter_block(name, 0, 0); }

// Adds a record to the list of blocks, and does nothing in a process that has another task.
void swiftmark_list(const void *_Nonnull kind, long number, const void *_Nonnull text);

// The function is called once, after the block's last operation, and is in no figure.
void swiftmark_tear_down_with(void (*_Nonnull function)(void));

// Returns how many times to call the body before asking again, or 0. Once the block is measured, it ends the process.
long swiftmark_next_batch(void);

// Nothing between these two is in any figure. They nest, and a pause may span calls of swiftmark_next_batch.
void swiftmark_pause(void);
void swiftmark_resume(void);

// Returns how many states to prepare before the next of them is used. It is called during a pause.
enum { SWIFTMARK_MOST_STATES = 64 };
long swiftmark_states_ahead(void);

// Says which part of a block begins, so that a failure can name it. Phase.java has the same order.
enum { SWIFTMARK_BODY, SWIFTMARK_SET_UP, SWIFTMARK_TEAR_DOWN };
void swiftmark_begin_phase(long phase);

// Says that the block's function returns, which while it is measured only an error can make it do.
void swiftmark_leave(void);

// What follows is for the Benchmark module, and blocks-suite.h has it.
enum { SWIFTMARK_WARMS_ITSELF = 8 };
void swiftmark_enter_folder(const void *_Nonnull path);
int swiftmark_is_listing(void);
void swiftmark_declare(const void *_Nonnull kind, const void *_Nonnull block, long number, const void *_Nonnull text);
void swiftmark_begin_benchmark(long scale, long warmups, long iterations, long milliseconds);
// Ends one call of the body. Returns the iteration of the next, or -1 once there is none.
long swiftmark_next_call(void);
void swiftmark_start_measurement(void);
void swiftmark_stop_measurement(void);
void swiftmark_add_custom_value(long place, long value, long divisor);
// Makes the present call the last.
void swiftmark_end_calls(void);
// These two follow the tear-down, and end the process.
void swiftmark_fail(const void *_Nonnull reason);
void swiftmark_end_benchmark(void);

// Emits no instruction, yet the optimizer must assume that all behind the address is read and changed.
static inline void swiftmark_escape(const void *_Nonnull address) { __asm__ volatile("" : : "r"(address) : "memory"); }

// Keeps a loop from being unrolled, merged or removed.
static inline long swiftmark_hide(long value) {
  __asm__ volatile("" : "+r"(value) : : "memory");
  return value;
}
