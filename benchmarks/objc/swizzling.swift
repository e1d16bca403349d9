// Once it is swizzled, a method is called as fast as any other message.
// swiftmark-targets: macos (it needs the Objective-C runtime)

import Foundation
import ObjectiveC
import Swiftmark

class Counter: NSObject {
  @objc dynamic func untouched(_ value: Int) -> Int { value &+ 2 }
  @objc dynamic func original(_ value: Int) -> Int { value &+ 1 }
  @objc dynamic func replacement(_ value: Int) -> Int { value &+ 2 }
}

method_exchangeImplementations(
  class_getInstanceMethod(Counter.self, #selector(Counter.original(_:)))!,
  class_getInstanceMethod(Counter.self, #selector(Counter.replacement(_:)))!)

let counter = opaque(Counter())

benchmark("untouched") { precondition(counter.untouched(opaque(1)) == 3) }
benchmark("swizzled") { precondition(counter.original(opaque(1)) == 3) }
