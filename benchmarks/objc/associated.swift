// An associated object is found in a locked table, and costs more to read than a stored property.
// swiftmark-targets: macos (it needs the Objective-C runtime)

import Foundation
import ObjectiveC
import Swiftmark

final class Dog: NSObject {
  var collar: AnyObject?
}

// Only its address matters.
let key = UnsafeRawPointer(UnsafeMutablePointer<UInt8>.allocate(capacity: 1))
let collar = NSObject()
let dog = Dog()
dog.collar = collar
objc_setAssociatedObject(dog, key, collar, .OBJC_ASSOCIATION_RETAIN_NONATOMIC)

benchmark("stored") { precondition(opaque(dog).collar === collar) }
benchmark("associated") {
  precondition((objc_getAssociatedObject(opaque(dog), key) as? NSObject) === collar)
}
