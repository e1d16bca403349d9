// A message to a Swift method through the Objective-C runtime.

import ObjectiveC
import Swiftmark

final class Bell: NSObject {
  var rings = 0
  @objc func ring() { rings += 1 }
}

let bell = opaque(Bell())
_ = bell.perform(#selector(Bell.ring))
precondition(bell.rings == 1)
