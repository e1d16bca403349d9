// Classes, with inheritance and deinitializers.

import Swiftmark

nonisolated(unsafe) var freed = 0

class Animal {
  let legs: Int
  init(legs: Int) { self.legs = legs }
  deinit { freed += 1 }
}

final class Bird: Animal {
  init() { super.init(legs: 2) }
}

@inline(never) func legsOfABird() -> Int { opaque(Bird()).legs }

precondition(legsOfABird() == 2 && freed == 1)
