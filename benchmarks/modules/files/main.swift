// Whole-module optimization specializes and inlines across files, which makes faster code than one file at a time.
import Swiftmark

func run() {
  var stack = Stack<Int>()
  benchmark("stack") {
    for value in 0..<opaque(100) { stack.push(value) }
    var total = 0
    while let value = stack.pop() { total += value }
    precondition(total == 4950)
  }
}

run()
