// A call through a class's vtable costs more than a direct one.

import Swiftmark

class Shape {
  @inline(never) func sides(plus extra: Int) -> Int { extra }
}

final class Square: Shape {
  @inline(never) override func sides(plus extra: Int) -> Int { 4 &+ extra }
}

let square = opaque(Square())
let shape = opaque(Square() as Shape)
precondition(square.sides(plus: 1) == 5 && shape.sides(plus: 1) == 5)

benchmark("direct") { blackHole(square.sides(plus: opaque(1))) }
benchmark("vtable") { blackHole(shape.sides(plus: opaque(1))) }
