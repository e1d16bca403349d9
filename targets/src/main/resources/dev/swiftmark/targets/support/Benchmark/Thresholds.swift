public struct BenchmarkThresholds: Codable, Sendable {
  public typealias RelativeThreshold = Double
  public typealias AbsoluteThreshold = Int
  public typealias RelativeThresholds = [BenchmarkResult.Percentile: RelativeThreshold]
  public typealias AbsoluteThresholds = [BenchmarkResult.Percentile: AbsoluteThreshold]

  /// These are percentages.
  public let relative: RelativeThresholds
  /// These are amounts for one call of the body, with all its scaled iterations.
  public let absolute: AbsoluteThresholds

  public init(relative: RelativeThresholds = [:], absolute: AbsoluteThresholds = [:]) {
    self.relative = relative
    self.absolute = absolute
  }

  public enum Relative {
    public static var strict: RelativeThresholds { [.p25: 0, .p50: 0, .p75: 0, .p90: 0, .p99: 0] }
    public static var `default`: RelativeThresholds { [.p25: 5, .p50: 5, .p75: 5] }
    public static var relaxed: RelativeThresholds { [.p50: 25] }
    public static var none: RelativeThresholds { [:] }
  }

  public enum Absolute {
    public static var strict: AbsoluteThresholds { same(0, upTo: .p99) }
    public static var `default`: AbsoluteThresholds { [:] }
    public static var relaxed: AbsoluteThresholds { same(10_000, upTo: .p100) }
    public static var none: AbsoluteThresholds { [:] }

    private static func same(_ amount: Int, upTo last: BenchmarkResult.Percentile)
      -> AbsoluteThresholds
    {
      var all: AbsoluteThresholds = [:]
      for place in 0...last.rawValue { all[.init(rawValue: place)!] = amount }
      return all
    }
  }

  public static var strict: Self { Self(relative: Relative.strict, absolute: Absolute.strict) }
  public static var `default`: Self { Self(relative: Relative.default) }
  public static var relaxed: Self { Self(relative: Relative.relaxed, absolute: Absolute.relaxed) }
  public static var none: Self { Self() }
}

public enum BenchmarkResult {
  public enum Percentile: Int, Codable, Sendable { case p0, p25, p50, p75, p90, p99, p100 }
}

// Absolute thresholds are written with these. A duration is in nanoseconds.
extension Int {
  public static func count(_ value: Int) -> Int { value }
  public static func count(_ value: UInt) -> Int { Int(value) }
  public static func kilo(_ value: Int) -> Int { value * 1_000 }
  public static func mega(_ value: Int) -> Int { kilo(kilo(value)) }
  public static func giga(_ value: Int) -> Int { kilo(mega(value)) }
  public static func nanoseconds(_ value: Int) -> Int { value }
  public static func nanoseconds(_ value: UInt) -> Int { Int(value) }
  public static func microseconds(_ value: Int) -> Int { kilo(value) }
  public static func milliseconds(_ value: Int) -> Int { mega(value) }
  public static func seconds(_ value: Int) -> Int { giga(value) }
  public static func minutes(_ value: Int) -> Int { seconds(60 * value) }
  public static func hours(_ value: Int) -> Int { minutes(60 * value) }
}

public typealias BenchmarkClock = ContinuousClock

extension Clock where Self == ContinuousClock {
  public static var internalUTC: ContinuousClock { ContinuousClock() }
}

extension Duration {
  public func nanoseconds() -> Int64 {
    components.seconds * 1_000_000_000 + components.attoseconds / 1_000_000_000
  }
}
