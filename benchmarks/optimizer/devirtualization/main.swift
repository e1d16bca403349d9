// A method that the optimizer sees no override of is called directly, and so can be inlined.
import Swiftmark

class Scale {
  func apply(to value: Int32) -> Int32 { value &* 3 }
}

let scale = opaque(Scale())
let values = opaque(Array(Int32(0)..<100))

benchmark("calls") {
  var total: Int32 = 0
  for value in values { total &+= scale.apply(to: value) }
  precondition(total == 3 * 4950)
}
