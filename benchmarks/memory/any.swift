// An array of Any costs a cast for each element, and is slower than an array of objects.

import Swiftmark

struct Particle {
  let x: Int, y: Int, z: Int
  init(_ index: Int) { (x, y, z) = (index, 1, 2) }
}

struct Cloud {
  // Made at first use, so that each block pays for its own alone, while it warms up.
  static let small = Cloud(count: 1 << 8)
  static let large = Cloud(count: 1 << 21)

  let particles: [Any]

  init(count: Int) { particles = (0..<count).map { Particle($0) } }

  /// Reads 1,000 particles, in an order that no prefetcher can guess.
  @inline(never) func visit(_ random: inout UInt32) {
    for _ in 0..<1000 {
      random = random &* 1_664_525 &+ 1_013_904_223
      let index = Int(random >> 8) & (particles.count - 1)
      precondition((particles[index] as! Particle).x == index)
    }
  }
}

func measure() {
  var random: UInt32 = 1
  benchmark("within-cache") { Cloud.small.visit(&random) }
  // A board has too little memory for the large one.
  #if !os(none) || arch(wasm32)
    benchmark("beyond-cache") { Cloud.large.visit(&random) }
  #endif
}

measure()
