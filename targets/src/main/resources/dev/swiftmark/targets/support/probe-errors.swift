// A part of the probe, for the compilers whose Embedded Swift has untyped throws.
// It needs nothing else that is new, so that no such compiler can refuse it.
import Swiftmark

final class Holder { var held: (any Error)? }

struct Failure: Error, @unchecked Sendable { var holder: Holder? }

@inline(never) func fail(_ holder: Holder?) throws {
  if opaque(true) { throw Failure(holder: holder) }
}

// How often an error is retained is the optimizer's choice. The balance shows that none of that is missed.
benchmark("a thrown error: allocations=1 mallocs=1 leaks=0") {
  do { try fail(opaque(nil)) } catch { blackHole(opaque((error, error))) }
}
benchmark("a cycle through an error: allocations=2 leaks=2") {
  let holder = opaque(Holder())
  do { try fail(holder) } catch { holder.held = error }
}
