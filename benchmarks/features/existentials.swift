// Values of different types behind `any`.

import Swiftmark

protocol Shape {
  var sides: Int { get }
}

struct Triangle: Shape { let sides = 3 }
struct Square: Shape { let sides = 4 }

let shapes: [any Shape] = opaque([Triangle(), Square()])
precondition(shapes.map { $0.sides } == [3, 4])
