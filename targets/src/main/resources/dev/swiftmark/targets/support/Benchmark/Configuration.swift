extension Benchmark {
  public struct Configuration: @unchecked Sendable {
    public var metrics: [BenchmarkMetric]
    public var tags: [String: String]
    public var timeUnits: BenchmarkTimeUnits
    public var units: [BenchmarkMetric: BenchmarkUnits]
    public var warmupIterations: Int
    public var scalingFactor: BenchmarkScalingFactor
    public var maxDuration: Duration
    public var maxIterations: Int
    public var skip: Bool
    public var thresholds: [BenchmarkMetric: BenchmarkThresholds]?
    public var setup: BenchmarkSetupHook?
    public var teardown: BenchmarkTeardownHook?

    public init(
      metrics: [BenchmarkMetric] = defaultConfiguration.metrics,
      tags: [String: String] = defaultConfiguration.tags,
      timeUnits: BenchmarkTimeUnits = defaultConfiguration.timeUnits,
      units: [BenchmarkMetric: BenchmarkUnits] = defaultConfiguration.units,
      warmupIterations: Int = defaultConfiguration.warmupIterations,
      scalingFactor: BenchmarkScalingFactor = defaultConfiguration.scalingFactor,
      maxDuration: Duration = defaultConfiguration.maxDuration,
      maxIterations: Int = defaultConfiguration.maxIterations,
      skip: Bool = defaultConfiguration.skip,
      thresholds: [BenchmarkMetric: BenchmarkThresholds]? = defaultConfiguration.thresholds,
      setup: BenchmarkSetupHook? = nil, teardown: BenchmarkTeardownHook? = nil
    ) {
      (self.metrics, self.tags, self.timeUnits, self.units) = (metrics, tags, timeUnits, units)
      (self.warmupIterations, self.scalingFactor) = (warmupIterations, scalingFactor)
      (self.maxDuration, self.maxIterations, self.skip) = (maxDuration, maxIterations, skip)
      (self.thresholds, self.setup, self.teardown) = (thresholds, setup, teardown)
    }
  }
}

public enum BenchmarkScalingFactor: Int, Codable, Sendable {
  case one = 1, kilo = 1_000, mega = 1_000_000, giga = 1_000_000_000
  #if _pointerBitWidth(_64)
    case tera = 1_000_000_000_000, peta = 1_000_000_000_000_000
  #endif

  public var description: String { symbol(of: rawValue) }
}

/// These and `BenchmarkUnits` change no figure, since a report chooses its own units.
public enum BenchmarkTimeUnits: String, Codable, CaseIterable, CustomStringConvertible, Sendable {
  case nanoseconds, microseconds, milliseconds, seconds, kiloseconds, megaseconds, automatic

  public var description: String {
    ["ns", "μs", "ms", "s", "ks", "Ms", "#"][Self.allCases.firstIndex(of: self)!]
  }

  /// The nanoseconds in one unit.
  public var divisor: Int {
    Self.allCases.prefix { $0 != self }.reduce(1) { product, _ in product * 1_000 }
  }

  /// The units in one second.
  public var factor: Int { 1_000_000_000 / divisor }
}

public enum BenchmarkUnits: Int, Codable, CaseIterable, CustomStringConvertible, Sendable {
  case count = 1, kilo = 1_000, mega = 1_000_000, giga = 1_000_000_000
  #if _pointerBitWidth(_64)
    case tera = 1_000_000_000_000, peta = 1_000_000_000_000_000
  #endif
  case automatic

  public var description: String { self == .automatic ? "#" : symbol(of: rawValue) }
}

private func symbol(of powerOfAThousand: Int) -> String {
  ["#", "K", "M", "G", "T", "P"][powerOfAThousand.trailingZeroBitCount / 3]
}
