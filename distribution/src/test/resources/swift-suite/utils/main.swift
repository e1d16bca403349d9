register(Dogs.benchmarks)
register(Split.benchmarks)
#if canImport(NoSuchModule)
  register(Absent.benchmarks)
#endif
