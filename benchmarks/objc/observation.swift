// Hearing of a change through Observation costs more than through didSet.

import Observation
import Swiftmark

final class Display: @unchecked Sendable {
  var changes = 0
}

@available(macOS 14, *)
@Observable final class Thermometer {
  var degrees = 0
}

@available(macOS 14, *)
func measure() {
  let display = Display()
  let thermometer = opaque(Thermometer())

  benchmark("change") {
    // Tracking reports one change, so it is renewed for each.
    withObservationTracking {
      blackHole(thermometer.degrees)
    } onChange: { [display] in
      display.changes &+= 1
    }
    thermometer.degrees &+= 1
    precondition(display.changes == thermometer.degrees)
  }
}

if #available(macOS 14, *) { measure() } else { fatalError("Observation needs macOS 14.") }
