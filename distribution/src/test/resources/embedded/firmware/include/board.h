// swiftmark's own support files have these names too.
enum { STACK_SIZE = 20 };
