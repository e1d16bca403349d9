// As in the real suite, whatever is not Linux is taken for Darwin.
#if os(Linux)
  import Glibc
#else
  import Darwin
#endif

public enum BenchmarkCategory: String {
  case api, Array
  case skip, unstable
}

public enum Platform { case darwin, linux }

public struct BenchmarkInfo {
  public let name: String, tags: Set<BenchmarkCategory>, legacyFactor: Int?
  public let runFunction: ((Int) -> Void)?
  public let setUpFunction, tearDownFunction: (() -> Void)?

  public init(
    name: String, runFunction: @escaping (Int) -> Void, tags: Set<BenchmarkCategory>,
    setUpFunction: (() -> Void)? = nil, tearDownFunction: (() -> Void)? = nil,
    unsupportedPlatforms: [Platform] = [], legacyFactor: Int? = nil
  ) {
    (self.name, self.tags, self.legacyFactor) = (name, tags, legacyFactor)
    (self.setUpFunction, self.tearDownFunction) = (setUpFunction, tearDownFunction)
    self.runFunction = unsupportedPlatforms.isEmpty ? runFunction : nil
  }
}

public func check(_ holds: Bool, file: StaticString = #file, line: Int = #line) {
  if holds { return }
  print("Wrong at \(file):\(line)")
  abort()
}

public func napForAMillisecond() { usleep(1000) }

@inline(never) @_semantics("optimize.no.crossmodule")
public func blackHole<T>(_ value: T) {}
