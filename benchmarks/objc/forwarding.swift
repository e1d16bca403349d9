// A message that is forwarded to another object costs far more than one that is answered.
// swiftmark-targets: macos (it needs the Objective-C runtime)

import Foundation
import Swiftmark

class Counter: NSObject {
  @objc dynamic func step(_ value: Int) -> Int { value &+ 1 }
}

class Proxy: NSObject {
  let counter = Counter()

  override func forwardingTarget(for selector: Selector!) -> Any? { counter }
}

@objc protocol Stepper {
  func step(_ value: Int) -> Int
}

// An @objc existential is the bare object, and each call through it is a message. Neither class
// declares the conformance, so that both are reached in the same way.
func asStepper(_ object: NSObject) -> any Stepper {
  opaque(unsafeBitCast(object, to: (any Stepper).self))
}

let counter = asStepper(Counter())
let proxy = asStepper(Proxy())

benchmark("answered") { precondition(counter.step(opaque(1)) == 2) }
benchmark("forwarded") { precondition(proxy.step(opaque(1)) == 2) }
