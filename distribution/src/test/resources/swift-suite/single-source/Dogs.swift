import TestsUtils

final class Dog { var age = 0 }
var kennel: [Dog] = []

func breed(_ n: Int) {
  for _ in 0..<n { blackHole(Dog()) }
}

func fill() { kennel += (0..<50).map { _ in Dog() } }

public let benchmarks = [
  BenchmarkInfo(name: "Dog.breed", runFunction: { breed(3 * $0) }, tags: [.api], legacyFactor: 7),
  BenchmarkInfo(name: "Dog.beforeLoop", runFunction: { breed(5 + $0) }, tags: [.api]),
  BenchmarkInfo(
    name: "Dog.kennel", runFunction: { check(kennel.count == 50); breed($0) }, tags: [.Array],
    setUpFunction: fill, tearDownFunction: { breed(1000) }),
  BenchmarkInfo(
    name: "Dog.module", runFunction: { _ in check(String(reflecting: Dog.self) == "Dogs.Dog") },
    tags: []),
  BenchmarkInfo(name: "Dog.wrong", runFunction: { check($0 < 0) }, tags: []),
  BenchmarkInfo(
    name: "Dog.untidy", runFunction: breed, tags: [], tearDownFunction: { check(false) }),
  BenchmarkInfo(name: "Dog.elsewhere", runFunction: breed, tags: [], unsupportedPlatforms: [.linux]),
  BenchmarkInfo(
    name: "Dog.nap", runFunction: { for _ in 0..<$0 { napForAMillisecond() } }, tags: [.unstable],
    legacyFactor: 1000),
]
