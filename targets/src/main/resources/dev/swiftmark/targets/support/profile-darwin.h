// A thread of our own stops each running thread in turn, and follows its frame pointers, which Apple's ABI requires.
#pragma once
#include <mach-o/dyld.h>
#include <mach-o/loader.h>
#include <mach/mach.h>
#include <time.h>

static int hasWatcher;

// A read through the kernel fails where a plain one would crash.
static int read_frame(uint64_t address, uint64_t frame[2]) {
  vm_size_t length = 2 * sizeof *frame;
  return vm_read_overwrite(mach_task_self(), address, length, (vm_address_t)frame, &length) == KERN_SUCCESS;
}

// A caller's address is within its call.
static int walk_stack(thread_t thread, uint64_t *addresses) {
  int depth = 0;
  uint64_t frame[2];
#ifdef __aarch64__
  arm_thread_state64_t state;
  mach_msg_type_number_t count = ARM_THREAD_STATE64_COUNT;
  if (thread_get_state(thread, ARM_THREAD_STATE64, (thread_state_t)&state, &count) != KERN_SUCCESS) return 0;
  addresses[depth++] = untagged(arm_thread_state64_get_pc(state));
  uint64_t pointer = untagged(arm_thread_state64_get_fp(state)), link = untagged(arm_thread_state64_get_lr(state));
  // This is the caller of a function without a frame. Otherwise it repeats a neighbour, which the harness folds.
  if (link) addresses[depth++] = link - 1;
#else
  x86_thread_state64_t state;
  mach_msg_type_number_t count = x86_THREAD_STATE64_COUNT;
  if (thread_get_state(thread, x86_THREAD_STATE64, (thread_state_t)&state, &count) != KERN_SUCCESS) return 0;
  addresses[depth++] = state.__rip;
  uint64_t pointer = untagged(state.__rbp);
#endif
  while (depth < MOST_FRAMES && pointer && read_frame(pointer, frame) && untagged(frame[1])) {
    addresses[depth++] = untagged(frame[1]) - 1;
    if (untagged(frame[0]) <= pointer) break;
    pointer = untagged(frame[0]);
  }
  return depth;
}

static int is_running(thread_t thread) {
  thread_basic_info_data_t info;
  mach_msg_type_number_t count = THREAD_BASIC_INFO_COUNT;
  return thread_info(thread, THREAD_BASIC_INFO, (thread_info_t)&info, &count) == KERN_SUCCESS &&
         info.run_state == TH_STATE_RUNNING;
}

// The stopped thread may hold any lock, so nothing here takes one.
static void take_sample(thread_t thread, int64_t nanoseconds) {
  static thread_t latest;
  uint64_t addresses[MOST_FRAMES];
  if (thread_suspend(thread) != KERN_SUCCESS) return;
  int depth = walk_stack(thread, addresses);
  int isMeasured = LOAD(isMeasuring);
  thread_resume(thread);
  if (!depth || !isMeasured) return;
  add_sample(addresses, depth, nanoseconds);
  if (thread != latest) latest = thread, INCREASE(threadsSampled, 1);
}

static void sample_the_others(int64_t nanoseconds) {
  thread_act_array_t threads;
  mach_msg_type_number_t count;
  if (task_threads(mach_task_self(), &threads, &count) != KERN_SUCCESS) return;
  int running = 0;
  for (mach_msg_type_number_t i = 0; i < count; i++) {
    if (threads[i] != pthread_mach_thread_np(pthread_self()) && is_running(threads[i]))
      running++, take_sample(threads[i], nanoseconds);
    mach_port_deallocate(mach_task_self(), threads[i]);
  }
  vm_deallocate(mach_task_self(), (vm_address_t)threads, count * sizeof *threads);
  if (!running) INCREASE(timeWaited, nanoseconds);
}

static void *watch(void *unused) {
  // The system would otherwise merge these short sleeps with other timers.
  pthread_set_qos_class_self_np(QOS_CLASS_USER_INTERACTIVE, 0);
  for (;;) {
    int64_t began = swiftmark_clock(), delay = current_interval() / 2 + random_below(current_interval());
    nanosleep(&(struct timespec){delay / 1000000000, delay % 1000000000}, NULL);
    if (LOAD(isMeasuring)) sample_the_others(swiftmark_clock() - began);
  }
  return unused;
}

static void start_sampling(void *stackTop) {
  (void)stackTop;
  pthread_t watcher;
  hasWatcher = pthread_create(&watcher, NULL, watch, NULL) == 0;
}

static const char *obstacle(void) { return hasWatcher ? NULL : "The system refused a thread to sample it."; }

// A file's code is in the segment that begins with its header.
static int64_t size_of_code(const struct mach_header_64 *header) {
  const char *next = (const char *)(header + 1);
  for (uint32_t left = header->ncmds; left > 0; left--) {
    const struct segment_command_64 *command = (const struct segment_command_64 *)next;
    if (command->cmd == LC_SEGMENT_64 && strcmp(command->segname, SEG_TEXT) == 0) return command->vmsize;
    next += command->cmdsize;
  }
  return 0;
}

static void report_objects(void) {
  for (uint32_t i = 0; i < _dyld_image_count(); i++) {
    const struct mach_header_64 *header = (const struct mach_header_64 *)_dyld_get_image_header(i);
    int64_t start = (int64_t)header, size = size_of_code(header);
    swiftmark_record("object", (int64_t[]){start, start + size, _dyld_get_image_vmaddr_slide(i)}, 3,
                     header->filetype == MH_EXECUTE ? "" : _dyld_get_image_name(i));
  }
}

// On macOS it also finds the private symbols of a file that is not stripped.
static const char *name_of(uint64_t address) {
  Dl_info found;
  return dladdr((void *)address, &found) ? found.dli_sname : NULL;
}
