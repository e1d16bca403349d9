// Hearing of a change through key-value observing costs more than through didSet or Observation.
// swiftmark-targets: macos (it needs the Objective-C runtime)

import Foundation
import Swiftmark

final class Display: @unchecked Sendable {
  var changes = 0
}

class Thermometer: NSObject {
  @objc dynamic var degrees = 0
}

let display = Display()
let thermometer = opaque(Thermometer())
let observation = thermometer.observe(\.degrees) { [display] _, _ in display.changes &+= 1 }

benchmark("change") {
  // No run loop drains what Foundation autoreleases.
  autoreleasepool { thermometer.degrees &+= 1 }
  precondition(display.changes == thermometer.degrees)
}
observation.invalidate()
