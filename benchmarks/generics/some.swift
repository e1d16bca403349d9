// A function that takes `some Shape` is specialized, and so is faster than with `any Shape`.

import Swiftmark

protocol Shape {
  func area(scale: Int) -> Int
}

struct Square: Shape {
  var side: Int
  func area(scale: Int) -> Int { side &* side &* scale }
}

struct Triangle: Shape {
  var base: Int, height: Int
  func area(scale: Int) -> Int { base &* height &* scale / 2 }
}

@inline(never) func totalArea(of shape: some Shape, scales: [Int]) -> Int {
  scales.reduce(0) { $0 &+ shape.area(scale: $1) }
}

let scales = opaque(Array(1...100))
let square = Square(side: 2)
let triangle = Triangle(base: 2, height: 3)

benchmark("areas") {
  precondition(totalArea(of: opaque(square), scales: scales) == 4 * 5050)
  precondition(totalArea(of: opaque(triangle), scales: scales) == 3 * 5050)
}
