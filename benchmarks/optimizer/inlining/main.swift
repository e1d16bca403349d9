// Inlining a small function makes the loop that calls it faster.
import Swiftmark

#if OFF
  @inline(never)
#endif
func clamped(_ value: Int32) -> Int32 { min(max(value, 10), 89) }

let samples = opaque(Array(Int32(0)..<100))

benchmark("clamp") {
  var total: Int32 = 0
  for sample in samples { total &+= clamped(sample) }
  precondition(total == 4950)
}
