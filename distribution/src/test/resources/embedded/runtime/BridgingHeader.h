void retain_error(void *error), release_error(void *error), release_box(void *box);
void *load_weak(void **slot);
