// An overridden method that is chosen at run time.

import Swiftmark

class Shape {
  func sides() -> Int { 0 }
}

final class Square: Shape {
  override func sides() -> Int { 4 }
}

precondition(opaque([Shape(), Square()]).map { $0.sides() } == [0, 4])
