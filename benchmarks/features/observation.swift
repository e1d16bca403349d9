// Observation, which on Apple's systems also needs a recent deployment target.

import Observation
import Swiftmark

@Observable final class Thermometer: @unchecked Sendable {
  var degrees = 0
  @ObservationIgnored var changes = 0
}

let thermometer = Thermometer()
withObservationTracking {
  blackHole(thermometer.degrees)
} onChange: { [thermometer] in
  thermometer.changes += 1
}
thermometer.degrees = 21
precondition(thermometer.changes == 1)
