// A default argument is filled in by the caller, from the static type, and so costs nothing.

import Swiftmark

class Counter {
  @inline(never) func step(_ value: Int, by amount: Int = 1) -> Int { value }
}

protocol Stepper: AnyObject {
  func step(_ value: Int, by amount: Int) -> Int
}

// A requirement cannot have a default, so an extension supplies it.
extension Stepper {
  func step(_ value: Int) -> Int { step(value, by: 1) }
}

// Its own default is not the one that callers get through Counter or Stepper.
final class Strider: Counter, Stepper {
  @inline(never) override func step(_ value: Int, by amount: Int = 7) -> Int { value &+ amount }
}

final class Idler: Stepper {
  @inline(never) func step(_ value: Int, by amount: Int) -> Int { value }
}

@inline(__always) func hundredTimes(_ step: (Int) -> Int) {
  var value = opaque(0)
  for _ in 0..<opaque(100) { value = step(value) }
  precondition(value == 100)
}

let counter: Counter = opaque(true) ? Strider() : Counter()
let stepper: any Stepper = opaque(true) ? Strider() : Idler()

benchmark("class-explicit") { hundredTimes { counter.step($0, by: 1) } }
benchmark("class-default") { hundredTimes { counter.step($0) } }
benchmark("protocol-explicit") { hundredTimes { stepper.step($0, by: 1) } }
benchmark("protocol-default") { hundredTimes { stepper.step($0) } }
