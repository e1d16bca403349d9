// A part of the probe, for the compilers whose Embedded Swift has boxed existentials.
// It needs nothing else that is new, so that no such compiler can refuse it.
import Swiftmark

protocol Counter { mutating func add() }

final class Holder { var held: (any Counter)? }

struct Large: Counter {
  var words = (0, 0, 0, 0, 0)
  var holder: Holder?
  mutating func add() { words.0 += 1 }
}

// How often a box is retained is the optimizer's choice. The balance shows that none of that is missed.
benchmark("a box: allocations=1 mallocs=1 leaks=0") { blackHole(opaque(Large() as any Counter)) }
benchmark("a box copied on write: allocations=2 mallocs=2 leaks=0") {
  let first = opaque(Large() as any Counter)
  var second = first
  second.add()
  blackHole(second)
  blackHole(first)
}
benchmark("a cycle through a box: allocations=2 leaks=2") {
  let holder = opaque(Holder())
  holder.held = Large(holder: holder)
}
