// Reading a struct's fields through Mirror allocates, and costs far more than by name.

import Swiftmark

struct Size {
  var width = 1, height = 2, depth = 3
}

@inline(never) func sum(_ size: Size) -> Int {
  Mirror(reflecting: size).children.reduce(0) { $0 + ($1.value as! Int) }
}

benchmark("sum") { precondition(sum(opaque(Size())) == 6) }
