// A final method is called as cheaply as a function; a vtable costs more, and a witness table most.

import Swiftmark

protocol Stepper: AnyObject {
  func witnessed(_ value: Int) -> Int
}

// No method is inlined, so that the call is all that differs.
class Counter: Stepper {
  @inline(never) final func sealed(_ value: Int) -> Int { value &+ 1 }
  @inline(never) func overridable(_ value: Int) -> Int { value &+ 1 }
  @inline(never) final func witnessed(_ value: Int) -> Int { value &+ 1 }
}

// With one implementation, the optimizer would know which one is called.
final class Doubler: Counter {
  @inline(never) override func overridable(_ value: Int) -> Int { value &+ 2 }
}

final class Idler: Stepper {
  @inline(never) func witnessed(_ value: Int) -> Int { value }
}

@inline(never) func function(_ value: Int) -> Int { value &+ 1 }

@inline(__always) func hundredTimes(_ step: (Int) -> Int) {
  var value = opaque(0)
  for _ in 0..<opaque(100) { value = step(value) }
  precondition(value == 100)
}

let counter = opaque(true) ? Counter() : Doubler()
let stepper: any Stepper = opaque(true) ? Counter() : Idler()

benchmark("direct") { hundredTimes { function($0) } }
benchmark("final") { hundredTimes { counter.sealed($0) } }
benchmark("vtable") { hundredTimes { counter.overridable($0) } }
benchmark("witness") { hundredTimes { stepper.witnessed($0) } }
