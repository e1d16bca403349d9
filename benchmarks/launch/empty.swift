// A program that does nothing still pays for the runtime.
