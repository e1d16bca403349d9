// Swift would call its own definitions directly, and not by the names that compiled code uses.
void *swift_errorRetain(void *), swift_errorRelease(void *), swift_releaseBox(void *), *swift_weakLoadStrong(void **);

void retain_error(void *error) { swift_errorRetain(error); }
void release_error(void *error) { swift_errorRelease(error); }
void release_box(void *box) { swift_releaseBox(box); }
void *load_weak(void **slot) { return swift_weakLoadStrong(slot); }
