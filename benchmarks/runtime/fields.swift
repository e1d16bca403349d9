// Reading a struct's fields by name allocates nothing.

import Swiftmark

struct Size {
  var width = 1, height = 2, depth = 3
}

@inline(never) func sum(_ size: Size) -> Int { size.width + size.height + size.depth }

benchmark("sum") { precondition(sum(opaque(Size())) == 6) }
