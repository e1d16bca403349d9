// A generic method of a class that is not final, and is overridden.

import Swiftmark

class Chooser {
  func choose<T>(_ first: T, _ second: T) -> T { first }
}

final class Contrarian: Chooser {
  override func choose<T>(_ first: T, _ second: T) -> T { second }
}

precondition(opaque(Contrarian() as Chooser).choose(1, 2) == 2)
