// Writing to an array copies it only if its storage is shared.

import Swiftmark

@inline(never) func advance(_ counters: inout [Int]) { counters[0] &+= 1 }

func measure() {
  var counters = opaque([Int](repeating: 0, count: 256))

  benchmark("unique") {
    let before = opaque(counters[0])
    advance(&counters)
    precondition(counters[0] == before &+ 1)
  }
  benchmark("shared") {
    let before = opaque(counters)
    advance(&counters)
    precondition(counters[0] == before[0] &+ 1)
  }
}

measure()
