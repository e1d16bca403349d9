// What instructions.c needs in each processor's own instructions.
#pragma once
#include <stdint.h>

// The loop has two instructions, and one more returns.
#define SPIN_INSTRUCTIONS(turns) (2 * (turns) + 1)

__attribute__((visibility("hidden"))) void swiftmark_spin(uintptr_t turns);

#define DEFINE_SPIN(code)                                                              \
  __asm__(".text\n.p2align 4\n.type swiftmark_spin, %function\nswiftmark_spin:\n" code \
          "\n.size swiftmark_spin, . - swiftmark_spin")

#if defined(__x86_64__)

DEFINE_SPIN("1: dec %rdi\njnz 1b\nret");

// The call's other arguments are 0.
__attribute__((always_inline)) static inline long system_call(long number, long first, long second, long third) {
  register long fourth __asm__("r10") = 0, fifth __asm__("r8") = 0;
  __asm__ volatile("syscall"
                   : "+a"(number)
                   : "D"(first), "S"(second), "d"(third), "r"(fourth), "r"(fifth)
                   : "rcx", "r11", "memory");
  return number;
}

// Valgrind takes these rotations, which undo each other, as the sign of a request.
__attribute__((always_inline)) static inline void client_request(uint64_t code) {
  volatile uint64_t request[6] = {code};
  uint64_t answer = 0;
  __asm__ volatile("rolq $3, %%rdi\nrolq $13, %%rdi\nrolq $61, %%rdi\nrolq $51, %%rdi\nxchgq %%rbx, %%rbx"
                   : "+d"(answer)
                   : "a"(request)
                   : "cc", "memory");
}

#elif defined(__aarch64__)

DEFINE_SPIN("1: subs x0, x0, #1\nb.ne 1b\nret");

__attribute__((always_inline)) static inline long system_call(long number, long first, long second, long third) {
  register long call __asm__("x8") = number, result __asm__("x0") = first;
  register long x1 __asm__("x1") = second, x2 __asm__("x2") = third, x3 __asm__("x3") = 0, x4 __asm__("x4") = 0;
  __asm__ volatile("svc 0" : "+r"(result) : "r"(call), "r"(x1), "r"(x2), "r"(x3), "r"(x4) : "memory");
  return result;
}

__attribute__((always_inline)) static inline void client_request(uint64_t code) {
  volatile uint64_t request[6] = {code};
  register uint64_t answer __asm__("x3") = 0;
  register volatile uint64_t *arguments __asm__("x4") = request;
  __asm__ volatile("ror x12, x12, #3\nror x12, x12, #13\nror x12, x12, #51\nror x12, x12, #61\norr x10, x10, x10"
                   : "+r"(answer)
                   : "r"(arguments)
                   : "cc", "memory");
}

#else
#error "Instructions are counted on x86-64 and arm64 alone."
#endif
