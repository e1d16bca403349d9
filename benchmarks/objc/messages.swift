// A message through objc_msgSend costs more than a call through a vtable, or a direct one.
// swiftmark-targets: macos (it needs the Objective-C runtime)

import Foundation
import Swiftmark

// No method is inlined, so that the call is all that differs.
class Counter: NSObject {
  @inline(never) final func direct(_ value: Int) -> Int { value &+ 1 }
  @inline(never) func overridable(_ value: Int) -> Int { value &+ 1 }
  @objc dynamic func message(_ value: Int) -> Int { value &+ 1 }
}

// With one implementation, the optimizer would know which one is called.
final class Doubler: Counter {
  @inline(never) override func overridable(_ value: Int) -> Int { value &+ 2 }
}

@inline(__always) func hundredTimes(_ step: (Int) -> Int) {
  var value = opaque(0)
  for _ in 0..<opaque(100) { value = step(value) }
  precondition(value == 100)
}

let counter: Counter = opaque(true) ? Counter() : Doubler()

benchmark("direct") { hundredTimes { counter.direct($0) } }
benchmark("vtable") { hundredTimes { counter.overridable($0) } }
benchmark("message") { hundredTimes { counter.message($0) } }
