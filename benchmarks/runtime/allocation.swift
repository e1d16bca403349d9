// An object that does not escape is promoted to the stack, and costs no allocation.

import Swiftmark

final class Point {
  var x: Int, y: Int
  init(x: Int, y: Int) { (self.x, self.y) = (x, y) }

  @inline(never) func sum() -> Int { x &+ y }
}

benchmark("stack") { precondition(Point(x: opaque(1), y: opaque(2)).sum() == 3) }
benchmark("heap") { precondition(opaque(Point(x: opaque(1), y: opaque(2))).sum() == 3) }
