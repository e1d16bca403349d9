import TestsUtils

#if swift(>=5)
  #error("The suite's language mode was not used.")
#endif

public let benchmarks = BenchmarkInfo(
  name: "Cats", runFunction: { for _ in 0..<2 * $0 { blackHole(Cat()) } }, tags: [.api])
