// A method that only a protocol's extension declares is called directly: it is cheaper than a
// requirement, and ignores the conforming type's own version.

import Swiftmark

protocol Stepper: AnyObject {
  func required(_ value: Int) -> Int
}

extension Stepper {
  @inline(never) func required(_ value: Int) -> Int { value &+ 1 }
  @inline(never) func extra(_ value: Int) -> Int { value &+ 1 }
}

final class Doubler: Stepper {
  @inline(never) func required(_ value: Int) -> Int { value &+ 2 }
  @inline(never) func extra(_ value: Int) -> Int { value &+ 2 }
}

// With one conforming type, the optimizer would know which one is called.
final class Plain: Stepper {}

@inline(__always) func hundredTimes(_ step: (Int) -> Int) -> Int {
  var value = opaque(0)
  for _ in 0..<opaque(100) { value = step(value) }
  return value
}

let stepper: any Stepper = opaque(true) ? Doubler() : Plain()

benchmark("requirement") { precondition(hundredTimes { stepper.required($0) } == 200) }
benchmark("extension-only") { precondition(hundredTimes { stepper.extra($0) } == 100) }
