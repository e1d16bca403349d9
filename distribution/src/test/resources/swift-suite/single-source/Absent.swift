#if canImport(NoSuchModule)
  import TestsUtils

  public let benchmarks = BenchmarkInfo(name: "Absent", runFunction: { _ in }, tags: [])
#endif
