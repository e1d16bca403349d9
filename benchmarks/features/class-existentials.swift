// Objects of different classes behind `any`, for a protocol that only classes adopt.

import Swiftmark

protocol Shape: AnyObject {
  var sides: Int { get }
}

final class Triangle: Shape { let sides = 3 }
final class Square: Shape { let sides = 4 }

let shapes: [any Shape] = opaque([Triangle(), Square()])
precondition(shapes.map { $0.sides } == [3, 4])
