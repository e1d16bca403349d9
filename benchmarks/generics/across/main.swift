// A generic function of another module is not specialized, and so is slow, unless it is @inlinable.
import Algorithms
import Swiftmark

func largestHere<Values: Collection>(of values: Values) -> Values.Element?
where Values.Element: Comparable {
  guard var best = values.first else { return nil }
  for value in values where value > best { best = value }
  return best
}

let numbers = opaque((0..<100).map { $0 * 37 % 100 })

benchmark("same-module") { precondition(largestHere(of: numbers) == 99) }
benchmark("library") { precondition(largest(of: numbers) == 99) }
