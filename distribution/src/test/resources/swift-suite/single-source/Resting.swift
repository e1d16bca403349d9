import TestsUtils

public let benchmarks = BenchmarkInfo(name: "Resting", runFunction: { _ in }, tags: [.skip])
