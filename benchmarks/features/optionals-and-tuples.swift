// Optionals and tuples.

import Swiftmark

func divide(_ number: Int, by divisor: Int) -> (quotient: Int, remainder: Int)? {
  divisor == 0 ? nil : (number / divisor, number % divisor)
}

precondition(divide(7, by: opaque(2))! == (3, 1))
precondition(divide(7, by: opaque(0))?.quotient == nil)
