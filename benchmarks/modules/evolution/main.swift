// Library evolution hides a struct's layout, so that each use is a call, and @frozen wins that back.
import Geometry
import Swiftmark

let points = opaque((0..<100).map { Point(x: $0, y: 2 * $0) })

benchmark("fields") {
  var total = 0
  for point in points { total &+= point.x &+ point.y }
  precondition(total == 3 * 4950)
}
