// An object is an AnyObject as it is, while an Int, a String or a struct must be put in a box.

import Swiftmark

final class Dog {}

struct Point {
  var x = 1, y = 2
}

let dog = opaque(Dog())

benchmark("object") { precondition(opaque(opaque(dog) as AnyObject) as? Dog === dog) }
benchmark("int") { precondition(opaque(opaque(42) as AnyObject) as? Int == 42) }
benchmark("string") { precondition(opaque(opaque("Rex") as AnyObject) as? String == "Rex") }
benchmark("struct") { precondition((opaque(opaque(Point()) as AnyObject) as? Point)?.y == 2) }
