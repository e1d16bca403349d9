// Calls for the probe that Swift source cannot be relied on to produce.
#include <pthread.h>
#include <stdint.h>

#define SWIFT __attribute__((swiftcall))
#define DECLARE(retain, release) \
  void *retain(void *), *retain##_n(void *, uint32_t); \
  void release(void *), release##_n(void *, uint32_t);
#define CALL(retain, release) retain(object), retain##_n(object, 3), release##_n(object, 3), release(object)

DECLARE(swift_retain, swift_release)
DECLARE(swift_bridgeObjectRetain, swift_bridgeObjectRelease)
DECLARE(swift_nonatomic_retain, swift_nonatomic_release)
DECLARE(swift_nonatomic_bridgeObjectRetain, swift_nonatomic_bridgeObjectRelease)

// Sixteen retains and sixteen releases.
SWIFT void probe_every_form(void *object) {
  CALL(swift_retain, swift_release);
  CALL(swift_bridgeObjectRetain, swift_bridgeObjectRelease);
  CALL(swift_nonatomic_retain, swift_nonatomic_release);
  CALL(swift_nonatomic_bridgeObjectRetain, swift_nonatomic_bridgeObjectRelease);
}

static void *contend(void *object) {
  for (int i = 0; i < 1000; i++) swift_retain(object), swift_release(object);
  return NULL;
}

// Two thousand of each, from threads that have ended when this returns.
SWIFT void probe_threads(void *object) {
  pthread_t threads[2];
  for (int i = 0; i < 2; i++) pthread_create(&threads[i], NULL, contend, object);
  for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
}
