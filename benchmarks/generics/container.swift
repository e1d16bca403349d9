// A value of up to three words fits in an existential; one word more, and it is boxed on the heap.

import Swiftmark

protocol Summable {
  var sum: Int { get }
}

struct ThreeWords: Summable {
  var a: Int, b = 2, c = 7
  var sum: Int { a &+ b &+ c }
}

struct FourWords: Summable {
  var a: Int, b = 2, c = 3, d = 4
  var sum: Int { a &+ b &+ c &+ d }
}

benchmark("inline") { precondition(opaque(ThreeWords(a: opaque(1)) as any Summable).sum == 10) }
benchmark("boxed") { precondition(opaque(FourWords(a: opaque(1)) as any Summable).sum == 10) }
