// Enums with payloads, recursive ones too.

import Swiftmark

indirect enum Sum {
  case number(Int)
  case plus(Sum, Sum)

  var value: Int {
    switch self {
    case .number(let number): return number
    case .plus(let left, let right): return left.value + right.value
    }
  }
}

precondition(opaque(Sum.plus(.number(1), .number(2))).value == 3)
