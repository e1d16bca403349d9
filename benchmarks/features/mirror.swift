// Reflection with Mirror.

import Swiftmark

struct Point {
  var x = 1, y = 2
}

precondition(Mirror(reflecting: opaque(Point())).children.map { $0.label } == ["x", "y"])
