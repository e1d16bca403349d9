// Walks a stack by the unwind tables of ELF files. Frame pointers would not do: the C library and the fast paths of the
// runtime keep none, so their time would go to the wrong line. The system's unwinder takes locks, and trusts the
// tables. This one can run in a signal handler, and reads no stack memory outside the bounds that it is given.
#pragma once
#include <link.h>

#ifdef __x86_64__
enum { FRAME_POINTER = 6, STACK_POINTER = 7, RETURN_ADDRESS = 16 };
#else
enum { FRAME_POINTER = 29, RETURN_ADDRESS = 30, STACK_POINTER = 31 };
#endif

// The files that were loaded when main began

enum { MOST_OBJECTS = 256 };

static struct object {
  uint64_t start, end;
  // It is the file's .eh_frame_hdr.
  const uint8_t *index;
  int isSwifts;
} objects[MOST_OBJECTS];
static int objectCount;

static struct object code_of(const struct dl_phdr_info *file) {
  struct object object = {UINT64_MAX, 0, NULL, file->dlpi_name && strstr(file->dlpi_name, "/libswift")};
  for (const ElfW(Phdr) *segment = file->dlpi_phdr; segment < file->dlpi_phdr + file->dlpi_phnum; segment++) {
    uint64_t start = file->dlpi_addr + segment->p_vaddr;
    if (segment->p_type == PT_GNU_EH_FRAME) object.index = (const uint8_t *)start;
    if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_X)) continue;
    if (start < object.start) object.start = start;
    if (start + segment->p_memsz > object.end) object.end = start + segment->p_memsz;
  }
  return object;
}

static int note_object(struct dl_phdr_info *file, size_t size, void *unused) {
  (void)size, (void)unused;
  objects[objectCount++] = code_of(file);
  return objectCount == MOST_OBJECTS;
}

static const struct object *object_at(uint64_t address) {
  for (const struct object *each = objects; each < objects + objectCount; each++)
    if (address >= each->start && address < each->end) return each;
  return NULL;
}

// The tables

static int32_t int32_at(const uint8_t *bytes) {
  int32_t value;
  __builtin_memcpy(&value, bytes, sizeof value);
  return value;
}

static int64_t read_leb128(const uint8_t **bytes, int isSigned) {
  uint64_t value = 0;
  int shift = 0;
  do value |= (uint64_t)(**bytes & 0x7f) << (shift & 63), shift += 7;
  while (*(*bytes)++ & 0x80);
  return isSigned && shift < 64 && (*bytes)[-1] & 0x40 ? value | UINT64_MAX << shift : value;
}

static int64_t read_unsigned(const uint8_t **bytes) { return read_leb128(bytes, 0); }

static void skip_block(const uint8_t **bytes) {
  int64_t length = read_unsigned(bytes);
  *bytes += length;
}

// An entry begins with its length, the distance to the part that it shares, and its function's start and size.
static uint64_t start_of(const uint8_t *entry) { return (uint64_t)entry + 8 + int32_at(entry + 8); }

static const uint8_t *entry_for(uint64_t address) {
  // These are the index's version and its encodings, which are the same from every linker.
  enum { USUAL_HEADER = 0x3b031b01 };
  const struct object *object = object_at(address);
  if (!object || !object->index || int32_at(object->index) != USUAL_HEADER) return NULL;
  const uint8_t *index = object->index, *pairs = index + 12;
  int64_t low = 0, high = int32_at(index + 8);
  if (high <= 0) return NULL;
  while (high - low > 1) {
    int64_t middle = (low + high) / 2;
    if ((uint64_t)index + int32_at(pairs + 8 * middle) <= address) low = middle;
    else high = middle;
  }
  const uint8_t *entry = index + int32_at(pairs + 8 * low + 4);
  if (start_of(entry) != (uint64_t)index + int32_at(pairs + 8 * low)) return NULL;
  return address - start_of(entry) < (uint32_t)int32_at(entry + 12) ? entry : NULL;
}

// The caller's stack pointer is a register plus an offset. The caller's frame pointer and the return address are saved
// at offsets from that, or with 0 are still in their registers.
struct rule {
  int64_t base, offset, savedFrame, savedReturn;
};

enum { BY_AN_EXPRESSION = -1, MOST_REMEMBERED = 4 };

struct interpreter {
  uint64_t location, wanted;
  int64_t codeUnit, dataUnit;
  struct rule rule, initial, remembered[MOST_REMEMBERED];
  int depth;
};

static void save(struct interpreter *state, int64_t number, int64_t units) {
  if (number == FRAME_POINTER) state->rule.savedFrame = units * state->dataUnit;
  if (number == RETURN_ADDRESS) state->rule.savedReturn = units * state->dataUnit;
}

static void restore(struct interpreter *state, int64_t number) {
  if (number == FRAME_POINTER) state->rule.savedFrame = state->initial.savedFrame;
  if (number == RETURN_ADDRESS) state->rule.savedReturn = state->initial.savedReturn;
}

// DWARF's call frame instructions. The last three have an operand in their low bits.
enum { NOP, ADVANCE_1 = 2, ADVANCE_2, ADVANCE_4, SAVE_EXTENDED, RESTORE_EXTENDED, UNDEFINED, SAME_VALUE, IN_REGISTER };
enum { REMEMBER = 0x0a, RECALL, SET_BASE_AND_OFFSET, SET_BASE, SET_OFFSET, BASE_EXPRESSION, EXPRESSION, SAVE_SIGNED };
enum { TOGGLE_SIGNING = 0x2d, ARGUMENTS_SIZE, ADVANCE = 0x40, SAVE = 0x80, RESTORE = 0xc0 };

// Returns 0 for an instruction that it does not know.
static int interpret(struct interpreter *state, const uint8_t *next, const uint8_t *end) {
  while (next < end && state->location <= state->wanted) {
    int code = *next++;
    int64_t number = code & 0x3f;
    switch (code & 0xc0 ?: code) {
      case NOP:
      case TOGGLE_SIGNING: break;
      case ADVANCE: state->location += number * state->codeUnit; break;
      case ADVANCE_1: state->location += *next++ * state->codeUnit; break;
      case ADVANCE_2: state->location += (next[0] | next[1] << 8) * state->codeUnit, next += 2; break;
      case ADVANCE_4: state->location += int32_at(next) * state->codeUnit, next += 4; break;
      case SAVE: save(state, number, read_unsigned(&next)); break;
      case SAVE_EXTENDED:
      case SAVE_SIGNED:
        number = read_unsigned(&next), save(state, number, read_leb128(&next, code == SAVE_SIGNED));
        break;
      case RESTORE: restore(state, number); break;
      case RESTORE_EXTENDED: restore(state, read_unsigned(&next)); break;
      case UNDEFINED:
      case SAME_VALUE: save(state, read_unsigned(&next), 0); break;
      case IN_REGISTER: read_unsigned(&next), read_unsigned(&next); break;
      case EXPRESSION: read_unsigned(&next), skip_block(&next); break;
      case ARGUMENTS_SIZE: read_unsigned(&next); break;
      case SET_BASE_AND_OFFSET:
        state->rule.base = read_unsigned(&next), state->rule.offset = read_unsigned(&next);
        break;
      case SET_BASE: state->rule.base = read_unsigned(&next); break;
      case SET_OFFSET: state->rule.offset = read_unsigned(&next); break;
      case BASE_EXPRESSION: state->rule.base = BY_AN_EXPRESSION, skip_block(&next); break;
      case REMEMBER:
        if (state->depth == MOST_REMEMBERED) return 0;
        state->remembered[state->depth++] = state->rule;
        break;
      case RECALL:
        if (state->depth == 0) return 0;
        state->rule = state->remembered[--state->depth];
        break;
      default: return 0;
    }
  }
  return 1;
}

static int find_rule(const uint8_t *entry, uint64_t address, struct rule *rule) {
  const uint8_t *shared = entry + 4 - int32_at(entry + 4), *next = shared + 9, *own = entry + 16;
  int isAugmented = *next == 'z';
  while (*next++) continue;
  struct interpreter state = {.location = start_of(entry), .wanted = address};
  state.codeUnit = read_unsigned(&next);
  state.dataUnit = read_leb128(&next, 1);
  // The number of the return address's register follows.
  read_unsigned(&next);
  if (isAugmented) skip_block(&next), skip_block(&own);
  if (!interpret(&state, next, shared + 4 + int32_at(shared))) return 0;
  state.initial = state.rule;
  if (!interpret(&state, own, entry + 4 + int32_at(entry))) return 0;
  *rule = state.rule;
  return rule->base == STACK_POINTER || rule->base == FRAME_POINTER;
}

// The walk

// Only Arm has a link register, and only the innermost frame's is known.
struct registers {
  uint64_t counter, stack, frame, link;
};

static int read_stack(uint64_t address, uint64_t bottom, uint64_t top, uint64_t *into) {
  if (address < bottom || address > top - 8 || address % 8) return 0;
  return *into = untagged(*(const uint64_t *)address), 1;
}

// Innermost code without a rule is most often a stub of the loader's, which has no frame.
static struct rule guessed_rule(const struct registers *at, int isInnermost, uint64_t top) {
#ifdef __x86_64__
  uint64_t word;
  if (isInnermost && read_stack(at->stack, at->stack, top, &word) && object_at(word))
    return (struct rule){STACK_POINTER, 8, 0, -8};
#else
  (void)top;
  if (isInnermost && object_at(at->link)) return (struct rule){STACK_POINTER, 0, 0, 0};
#endif
  return (struct rule){FRAME_POINTER, 16, -16, -8};
}

// A caller's address is within its call. A function that calls itself is listed once, with its innermost address.
static int walk_stack(struct registers at, uint64_t top, uint64_t *addresses) {
  enum { MOST_STEPS = 2000, RED_ZONE = 128 };
  // An epilogue's rule can still name a slot that has been popped. A signal leaves those alone.
  const uint64_t bottom = at.stack - RED_ZONE;
  const uint8_t *callee = NULL;
  int depth = 0;
  for (int step = 0; step < MOST_STEPS && depth < MOST_FRAMES && at.counter; step++) {
    uint64_t address = at.counter - (step > 0);
    const uint8_t *entry = entry_for(address);
    if (!entry || entry != callee) addresses[depth++] = address;
    callee = entry;
    struct rule rule;
    if (!entry || !find_rule(entry, address, &rule)) rule = guessed_rule(&at, step == 0, top);
    uint64_t stack = (rule.base == STACK_POINTER ? at.stack : at.frame) + rule.offset;
    if (stack < at.stack) break;
    at.stack = stack, at.counter = at.link, at.link = 0;
    if (rule.savedReturn && !read_stack(stack + rule.savedReturn, bottom, top, &at.counter)) break;
    if (rule.savedFrame && !read_stack(stack + rule.savedFrame, bottom, top, &at.frame)) break;
  }
  return depth;
}
