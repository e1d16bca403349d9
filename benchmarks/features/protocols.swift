// Protocols as constraints, with associated types and default methods.

import Swiftmark

protocol Source {
  associatedtype Value: AdditiveArithmetic
  var value: Value { get }
}

extension Source {
  var doubled: Value { value + value }
}

struct Constant: Source {
  let value: Int
}

func read<S: Source>(_ source: S) -> S.Value { source.doubled }

precondition(read(opaque(Constant(value: 21))) == 42)
