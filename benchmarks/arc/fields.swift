// Copying a struct retains each reference in it, where copying a class retains one.

import Swiftmark

final class Wheel {}

struct CarValue {
  let frontLeft = Wheel(), frontRight = Wheel(), rearLeft = Wheel(), rearRight = Wheel()
  let doors = opaque(5)
}

final class CarObject {
  let frontLeft = Wheel(), frontRight = Wheel(), rearLeft = Wheel(), rearRight = Wheel()
  let doors = opaque(5)
}

let value = opaque(CarValue())
let object = opaque(CarObject())

// opaque returns a copy.
benchmark("class") { precondition(opaque(object).doors == 5) }
benchmark("struct") { precondition(opaque(value).doors == 5) }
