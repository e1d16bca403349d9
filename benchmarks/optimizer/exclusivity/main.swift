// Checking for exclusive access at run time makes changing a class's property slower.
import Swiftmark

final class Tally {
  var total = 0
}

@inline(never)
func add(_ value: Int, to total: inout Int) { total &+= opaque(value) }

// Out of line, or one check would be hoisted out of the loop to stand for all hundred.
@inline(never)
func record(_ value: Int, in tally: Tally) { add(value, to: &tally.total) }

let tally = opaque(Tally())

benchmark("property") {
  tally.total = 0
  for value in 0..<100 { record(value, in: tally) }
  precondition(tally.total == 4950)
}
