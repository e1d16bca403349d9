// Printing a value that has no description of its own.

import Swiftmark

struct Point {
  var x = 1, y = 2
}

print(opaque(Point()))
precondition("\(opaque(Point()))" == "Point(x: 1, y: 2)")
