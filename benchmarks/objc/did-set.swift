// didSet is the cheapest way to hear that a property has changed.

import Swiftmark

final class Display {
  var changes = 0
}

final class Thermometer {
  var onChange: () -> Void = {}
  var degrees = 0 {
    didSet { onChange() }
  }
}

let display = Display()
let thermometer = opaque(Thermometer())
thermometer.onChange = { [display] in display.changes &+= 1 }

benchmark("change") {
  thermometer.degrees &+= 1
  precondition(display.changes == thermometer.degrees)
}
