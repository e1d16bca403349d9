// The module that suites for package-benchmark import. It has that package's names and defaults,
// and measures with blocks.c.

// The package imports Foundation, which lets a suite use Foundation's extensions without saying so.
// That also decides which overload a call such as `contains` gets.
#if canImport(Foundation)
  import Foundation
#endif
// SwiftPM compiles this module too, without that one, where it must run a suite's plugins.
#if canImport(SwiftmarkBarriers)
  import SwiftmarkBarriers
#endif

public final class Benchmark: Hashable, @unchecked Sendable {
  public typealias BenchmarkClosure = (_ benchmark: Benchmark) -> Void
  public typealias BenchmarkThrowingClosure = (_ benchmark: Benchmark) throws -> Void
  public typealias BenchmarkAsyncClosure = (_ benchmark: Benchmark) async -> Void
  public typealias BenchmarkAsyncThrowingClosure = (_ benchmark: Benchmark) async throws -> Void
  public typealias BenchmarkSetupHook = () async throws -> Void
  public typealias BenchmarkTeardownHook = () async throws -> Void

  enum Body {
    case synchronous(BenchmarkThrowingClosure)
    case asynchronous(BenchmarkAsyncThrowingClosure)
    /// The set-up makes the body, which then holds the state without a cast in each call.
    case afterSetUp(isSynchronous: Bool, (Benchmark) async throws -> Body)

    var isSynchronous: Bool {
      switch self {
      case .synchronous: true
      case .asynchronous: false
      case .afterSetUp(let isSynchronous, _): isSynchronous
      }
    }
  }

  nonisolated(unsafe) public static var benchmarks: [Benchmark] = []
  nonisolated(unsafe) public static var defaultConfiguration = Configuration(
    metrics: .default, tags: [:], timeUnits: .automatic, units: [:], warmupIterations: 1,
    scalingFactor: .one, maxDuration: .seconds(1), maxIterations: 10_000, skip: false,
    thresholds: nil)
  nonisolated(unsafe) public static var setup: BenchmarkSetupHook?
  nonisolated(unsafe) public static var teardown: BenchmarkTeardownHook?
  nonisolated(unsafe) public static var startupHook: BenchmarkSetupHook?
  nonisolated(unsafe) public static var shutdownHook: BenchmarkTeardownHook?
  nonisolated(unsafe) public static var checkAbsoluteThresholds = false

  public var baseName: String
  public var configuration: Configuration
  public var currentIteration = 0
  public var setupState: Any?
  public var target = ""
  public var executablePath: String?
  public var failureReason: String? {
    didSet {
      #if canImport(SwiftmarkBarriers)
        if failureReason != nil { swiftmark_end_calls() }
      #endif
    }
  }

  let body: Body
  let setup: BenchmarkSetupHook?
  let teardown: BenchmarkTeardownHook?

  /// The base name, followed by the tags in the order of their keys.
  public var name: String {
    get {
      let tags = configuration.tags.keys.sorted().map { $0 + ": " + configuration.tags[$0]! }
      return tags.isEmpty ? baseName : baseName + " (" + tags.joined(separator: ", ") + ")"
    }
    set { baseName = newValue }
  }

  public var scaledIterations: Range<Int> { 0..<configuration.scalingFactor.rawValue }

  init?(
    _ name: String, _ configuration: Configuration, _ body: Body, _ setup: BenchmarkSetupHook?,
    _ teardown: BenchmarkTeardownHook?
  ) {
    if configuration.skip { return nil }
    baseName = name
    self.configuration = configuration
    self.body = body
    self.setup = setup
    self.teardown = teardown
    Self.benchmarks.append(self)
  }

  public func startMeasurement() {
    #if canImport(SwiftmarkBarriers)
      swiftmark_start_measurement()
    #endif
  }

  public func stopMeasurement() {
    #if canImport(SwiftmarkBarriers)
      swiftmark_stop_measurement()
    #endif
  }

  /// Adds a value of a custom metric that the configuration lists.
  public func measurement(_ metric: BenchmarkMetric, _ value: Int) {
    #if canImport(SwiftmarkBarriers)
      swiftmark_pause()
      addCustomValue(metric, value)
      swiftmark_resume()
    #endif
  }

  /// Fails the benchmark once the present call has ended.
  public func error(_ description: String) { failureReason = description }

  @inline(never) @_semantics("optimize.no.crossmodule")
  public static func blackHole(_: some Any) {}

  public func hash(into hasher: inout Hasher) { hasher.combine(name) }

  public static func == (one: Benchmark, other: Benchmark) -> Bool { one.name == other.name }
}

/// The optimizer cannot see into it from a suite, so the work that made the value stays.
@inline(never) @_semantics("optimize.no.crossmodule")
public func blackHole(_: some Any) {}

@inline(never) @_semantics("optimize.no.crossmodule")
public func identity<T>(_ value: T) -> T { value }
