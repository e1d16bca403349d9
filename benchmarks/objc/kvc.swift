// Setting and reading a property by its name, with key-value coding, costs more than directly.
// swiftmark-targets: macos (it needs the Objective-C runtime)

import Foundation
import Swiftmark

class Thermometer: NSObject {
  @objc var degrees = 0
}

let thermometer = opaque(Thermometer())

// No run loop drains what Foundation autoreleases, so both blocks have a pool.
benchmark("property") {
  autoreleasepool {
    opaque(thermometer).degrees = opaque(21)
    precondition(opaque(thermometer).degrees == 21)
  }
}
benchmark("by-name") {
  autoreleasepool {
    opaque(thermometer).setValue(opaque(21), forKey: "degrees")
    precondition((opaque(thermometer).value(forKey: "degrees") as? Int) == 21)
  }
}
