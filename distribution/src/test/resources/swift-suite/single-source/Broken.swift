import TestsUtils

public let benchmarks = BenchmarkInfo(name: "Broken", runFunction: undeclared, tags: [])
