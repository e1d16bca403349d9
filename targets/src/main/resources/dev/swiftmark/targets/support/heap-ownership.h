// The part of leaks.c that finds an object's strong references among its words.
//
// Only the compiler knows every layout, so its own code is rehearsed: the code that copies or
// destroys a value, with each retain and release overheard and not carried out. None of the program's
// deinits runs. A reference that is missed can hide a leak, but cannot invent one.
#pragma once
#include "heap-collections.h"

// Supplied by leaks.c.
static int holds_contested(const void *start, size_t size);
static void note_unknown_words(const void *start, size_t size);
__attribute__((unused)) static void note_unowned_field(void);

// RETAINS while a value is copied, and RELEASES while it is destroyed.
enum { NO_PROOF = -1 };
static int proofOfOwnership = RELEASES;

#ifdef SWIFTMARK_EMBEDDED

// OwnedFields.java lists, for each destructor, the part of it that releases the object's fields.
extern const struct rehearsal {
  const void *destructor;
  void (*releaseFields)(struct object *);
} *const swiftmark_rehearsal_tables[];
extern const int32_t swiftmark_rehearsal_table_count;

static const struct rehearsal *rehearsal_of(const void *destructor) {
  for (int32_t table = 0; table < swiftmark_rehearsal_table_count; table++)
    for (const struct rehearsal *each = swiftmark_rehearsal_tables[table]; each && each->destructor; each++)
      if (each->destructor == destructor) return each;
  return NULL;
}

static void rehearse(struct object *object, int programGoesOn) {
  (void)programGoesOn;
  struct object header = *object;
  const struct rehearsal *each = rehearsal_of(object->type->destructor);
  if (each) each->releaseFields(object);
  // A collection's whole destructor is run, and a runtime may write to the header of what it frees.
  *object = header;
}

static int scan_but_unowned_fields(struct object *object, scanner *scan) { return (void)object, (void)scan, 0; }

#else
#include <string.h>

// A larger value is passed over, since it is copied to the stack.
enum { LARGEST_VALUE = 1 << 14, LAYOUTS = 1 << 14 };

struct optional_type {
  uintptr_t kind;
  const void *description;
  const struct type *wrapped;
};

static int is_reference(const struct type *type) {
  return is_class(type->kind == OPTIONAL_KIND ? ((const struct optional_type *)type)->wrapped : type);
}

// The copy has real weak and unowned references, which it must give up again.
__attribute__((noinline)) static void copy_and_destroy(char *value, const struct type *type) {
  _Alignas(16) char copy[LARGEST_VALUE];
  witnesses_of(type)->copy(copy, value, type);
  proofOfOwnership = NO_PROOF;
  witnesses_of(type)->destroy(copy, type);
}

static void rehearse_copy(char *value, const struct type *type) {
  proofOfOwnership = RETAINS;
  // The commonest kind of value needs no witness.
  if (is_reference(type)) return swiftmark_overhear(RETAINS, *(void **)value, 1);
  const struct witnesses *witnesses = witnesses_of(type);
  // This also keeps the witness from a field that is not yet initialized, which is zero.
  if (!(witnesses->flags & NOT_PLAIN_DATA) || !holds_contested(value, witnesses->size)) return;
  if (witnesses->flags & NOT_COPYABLE || witnesses->size > LARGEST_VALUE)
    return note_unknown_words(value, witnesses->size);
  copy_and_destroy(value, type);
}

static void rehearse_slots(struct slots slots) {
  const struct type *type = element_type(slots.storage, slots.column);
  if (!(witnesses_of(type)->flags & NOT_PLAIN_DATA)) return;
  for (size_t slot = 0; slot < slots.count; slot++) rehearse_copy(slots.start + slot * slots.stride, type);
}

// What is known of a class's instances, or of a closure's contexts.
struct layout {
  const struct type *type;
  struct field {
    size_t offset;
    const struct type *type;
    int isStrong;
  } *fields;
  size_t count;
  int destroysOnlyReferences;
};

// These are what the standard library's _forEachField calls.
struct reflected {
  const char *name;
  void (*freeName)(const char *);
  _Bool isStrong, isVariable;
};
SWIFT intptr_t swift_reflectionMirror_recursiveCount(const struct type *);
SWIFT intptr_t swift_reflectionMirror_recursiveChildOffset(const struct type *, intptr_t index);
SWIFT const struct type *swift_reflectionMirror_recursiveChildMetadata(const struct type *, intptr_t index,
                                                                       struct reflected *);

static void read_fields(struct layout *layout) {
  // Foundation lays these classes over Core Foundation's structures, whose fields are others.
  char name[RECORD_LIMIT] = "";
  name_type(layout->type, name, sizeof name - 1);
  if (strstr(name, "_NSCF")) return;
  intptr_t count = swift_reflectionMirror_recursiveCount(layout->type);
  layout->fields = malloc(count * sizeof(struct field));
  for (intptr_t index = 0; layout->fields && index < count; index++) {
    struct reflected field = {0};
    const struct type *type = swift_reflectionMirror_recursiveChildMetadata(layout->type, index, &field);
    if (type)
      layout->fields[layout->count++] =
          (struct field){swift_reflectionMirror_recursiveChildOffset(layout->type, index), type, field.isStrong};
  }
}

// The metadata of a closure's context, or of a box whose layout the compiler knew.
struct captures {
  uint32_t count, sources, bindings;
  int32_t firstName;
};
struct context_type {
  uintptr_t kind;
  uint32_t offset;
  const struct captures *captures;
};
SWIFT const struct type *swift_getTypeByMangledNameInContext(const char *name, size_t length, const void *context,
                                                             const void *arguments);

// A noncopyable value can have a deinit. It is always captured alone, in a box of its own.
static int may_hold_noncopyable(const struct captures *captures) {
  enum { LAST_RELATIVE_REFERENCE = 0x17 };
  if (captures->count != 1) return 0;
  const char *name = (const char *)&captures->firstName + captures->firstName, *end = name;
  if ((uint8_t)*name > LAST_RELATIVE_REFERENCE) return 0;
  while (*end) end += (uint8_t)*end > LAST_RELATIVE_REFERENCE ? 1 : 1 + sizeof(int32_t);
  const struct type *type = swift_getTypeByMangledNameInContext(name, end - name, NULL, NULL);
  // A generic type cannot be looked up without its arguments.
  return type ? witnesses_of(type)->flags & NOT_COPYABLE : end[-1] == 'G';
}

static const struct layout *layout_of(const struct type *type) {
  static struct layout *known;
  static const struct layout nothing;
  if (!known) known = reserve(LAYOUTS * sizeof *known);
  for (uintptr_t tries = 0; tries < LAYOUTS; tries++) {
    struct layout *layout = &known[((uintptr_t)type / 8 + tries) % LAYOUTS];
    if (layout->type == type) return layout;
    if (layout->type) continue;
    layout->type = type;
    const struct captures *captures = ((const struct context_type *)type)->captures;
    if (is_class(type)) read_fields(layout);
    else layout->destroysOnlyReferences = captures && !may_hold_noncopyable(captures);
    return layout;
  }
  return &nothing;
}

// The fields lie in the order of their offsets. What is between and after them has no known layout: an actor's queue,
// the elements of a ManagedBuffer, a field without reflection metadata. The compiler withholds that for any noncopyable
// field, such as a Mutex.
static void rehearse_fields(struct object *object) {
  const struct layout *layout = layout_of(object->type);
  char *value = (char *)object;
  size_t known = sizeof *object, size = block_size(object);
  for (const struct field *field = layout->fields; field < layout->fields + layout->count; field++) {
    if (field->offset > known) note_unknown_words(value + known, field->offset - known);
    if (field->isStrong) rehearse_copy(value + field->offset, field->type);
    else if (holds_contested(value + field->offset, WORD)) note_unowned_field();
    size_t end = field->offset + (field->isStrong ? witnesses_of(field->type)->size : WORD);
    if (end > known) known = end;
  }
  if (size > known) note_unknown_words(value + known, size - known);
}

// Returns whether the object is one whose fields are known.
static int scan_but_unowned_fields(struct object *object, scanner *scan) {
  if (!is_class(object->type)) return 0;
  const struct layout *layout = layout_of(object->type);
  size_t scanned = sizeof *object;
  for (const struct field *field = layout->fields; field < layout->fields + layout->count; field++)
    if (!field->isStrong && field->offset >= scanned)
      scan((char *)object + scanned, field->offset - scanned), scanned = field->offset + WORD;
  return scan((char *)object + scanned, block_size(object) - scanned), 1;
}

struct object *swift_initStackObject(const struct type *, struct object *);
void swift_setDeallocating(struct object *);

// A context has no witnesses, so a copy of it is destroyed, as one on the stack would be. Returns whether it was.
static int rehearse_destruction(struct object *context) {
  size_t size = block_size(context);
  if (size > LARGEST_VALUE || !layout_of(context->type)->destroysOnlyReferences) return 0;
  _Alignas(16) char bytes[LARGEST_VALUE];
  struct object *copy = swift_initStackObject(context->type, memcpy(bytes, context, size));
  swift_setDeallocating(copy);
  proofOfOwnership = RELEASES;
  return ((destructor *const *)context->type)[-2](copy), 1;
}

struct box_type {
  uintptr_t kind;
  uint32_t offset;
  const struct type *contents;
};
struct error {
  struct object header;
  const struct type *contents;
  const void *conformance;
};

static void rehearse(struct object *object, int programGoesOn) {
  const struct type *type = object->type;
  if (is_class(type)) {
    if (!each_used_slot(object, rehearse_slots)) rehearse_fields(object);
  } else if (type->kind == BOX_KIND) {
    const struct box_type *box = (const struct box_type *)type;
    rehearse_copy((char *)object + box->offset, box->contents);
  } else if (type->kind == ERROR_KIND) {
    struct error *error = (struct error *)object;
    rehearse_copy((char *)(error + 1), error->contents);
  } else if (type->kind != CONTEXT_KIND || HAS_OBJECTIVE_C || programGoesOn || !rehearse_destruction(object)) {
    // A closure's weak and unowned references would really be given up, and so would Objective-C's strong ones.
    note_unknown_words(object + 1, block_size(object) - sizeof *object);
  }
}
#endif
