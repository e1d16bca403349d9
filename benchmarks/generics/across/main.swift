// A generic function of another module is not specialized, and so is slow, unless it is @inlinable.
import Algorithms
import Swiftmark

// The library's function, which this one hides.
#if SAME_MODULE
  func largest<Values: Collection>(of values: Values) -> Values.Element?
  where Values.Element: Comparable {
    guard var best = values.first else { return nil }
    for value in values where value > best { best = value }
    return best
  }
#endif

let numbers = opaque((0..<100).map { $0 * 37 % 100 })

benchmark("largest") { precondition(largest(of: numbers) == 99) }
