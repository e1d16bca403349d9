#if canImport(SwiftmarkBarriers)
  import SwiftmarkBarriers
#endif

#if canImport(Dispatch)
  import Dispatch

  /// Runs a task on the thread that starts it, until it suspends. Every hook is asynchronous by its
  /// type, and would otherwise start Dispatch's threads, whose own work is then in the figures.
  @available(macOS 15, iOS 18, *)
  private final class StartingHere: TaskExecutor, @unchecked Sendable {
    private var hasStarted = false

    func enqueue(_ job: consuming ExecutorJob) {
      let job = UnownedJob(job)
      if hasStarted {
        return DispatchQueue.global().async { job.runSynchronously(on: self.asUnownedTaskExecutor()) }
      }
      hasStarted = true
      job.runSynchronously(on: asUnownedTaskExecutor())
    }
  }
#endif

/// What a suite conforms to where it has an entry point of its own.
public protocol BenchmarkRunnerHooks {
  static func main() async
  static func registerBenchmarks()
}

extension BenchmarkRunnerHooks {
  @MainActor public static func main() async { await _runSuite(registering: registerBenchmarks) }
}

/// Makes a block of each benchmark. It stays on the main thread until one needs another, since a
/// process with threads cannot share its set-up.
///
/// - Parameters:
///   - folder: Where the suite expects to run, from the current folder.
///   - mayStartLate: Whether any of its code names `startMeasurement`.
@MainActor public func _runSuite(
  in folder: String = ".", mayStartLate: Bool = true, registering register: () -> Void
) async {
  #if canImport(SwiftmarkBarriers)
    swiftmark_enter_folder(folder)
    register()
    for benchmark in Benchmark.benchmarks {
      // Only an earlier call can show where the measurement begins.
      let isCold = benchmark.wantsOnlyItsFirstCall && !mayStartLate
      let traits = SWIFTMARK_WARMS_ITSELF | (isCold ? SWIFTMARK_COLD : 0)
      let name = benchmark.name
      if swiftmark_enter_block(name, 0, Int(traits)) == 0 {
        if swiftmark_is_listing() != 0 { benchmark.declare(as: name) }
        continue
      }
      benchmark.begin()
      if case .synchronous(let body) = benchmark.body, !benchmark.hasHooks {
        benchmark.repeatCalls(of: body)
        benchmark.end()
        continue
      }
      #if canImport(Dispatch)
        if benchmark.body.isSynchronous, #available(macOS 15, iOS 18, *) {
          await Task.detached(executorPreference: StartingHere()) {
            await benchmark.runWithHooks()
            benchmark.end()
          }.value
          continue
        }
      #endif
      await benchmark.runWithHooks()
      benchmark.end()
    }
  #endif
}

#if canImport(SwiftmarkBarriers)
  extension Benchmark {
    var wantsOnlyItsFirstCall: Bool {
      configuration.warmupIterations <= 0 && configuration.maxIterations <= 1
    }

    private var setUps: [BenchmarkSetupHook?] {
      [Self.startupHook, Self.setup, configuration.setup, setup]
    }

    private var tearDowns: [BenchmarkTeardownHook?] {
      [teardown, configuration.teardown, Self.shutdownHook, Self.teardown]
    }

    var hasHooks: Bool { (setUps + tearDowns).contains { $0 != nil } }

    func begin() {
      let longest = min(configuration.maxDuration, .seconds(3_600))
      swiftmark_begin_benchmark(
        configuration.scalingFactor.rawValue, max(0, configuration.warmupIterations),
        max(1, configuration.maxIterations), Int(longest.nanoseconds() / 1_000_000))
    }

    func end() {
      if let reason = failureReason { swiftmark_fail("It failed: " + reason) }
      swiftmark_end_benchmark()
    }

    func runWithHooks() async {
      var body = body
      do {
        swiftmark_begin_phase(Int(SWIFTMARK_SET_UP))
        for case let hook? in setUps { try await hook() }
        if case .afterSetUp(_, let make) = body { body = try await make(self) }
      } catch {
        return self.error("its setup threw " + String(reflecting: error))
      }
      swiftmark_begin_phase(Int(SWIFTMARK_BODY))
      if case .synchronous(let body) = body { repeatCalls(of: body) }
      if case .asynchronous(let body) = body { await repeatCalls(of: body) }
      do {
        swiftmark_begin_phase(Int(SWIFTMARK_TEAR_DOWN))
        for case let hook? in tearDowns { try await hook() }
      } catch {
        self.error(failureReason ?? "its teardown threw " + String(reflecting: error))
      }
    }

    @inline(never) func repeatCalls(of body: BenchmarkThrowingClosure) {
      while case let iteration = swiftmark_next_call(), iteration >= 0 {
        currentIteration = iteration
        do { try body(self) } catch { fail(with: error) }
      }
    }

    @inline(never) func repeatCalls(of body: BenchmarkAsyncThrowingClosure) async {
      while case let iteration = swiftmark_next_call(), iteration >= 0 {
        currentIteration = iteration
        do { try await body(self) } catch { fail(with: error) }
      }
    }

    @inline(never) private func fail(with thrown: any Error) {
      error("its body threw " + String(reflecting: thrown))
    }

    private var customMetrics: [BenchmarkMetric] { configuration.metrics.filter(\.isCustom) }

    @inline(never) func addCustomValue(_ metric: BenchmarkMetric, _ value: Int) {
      let all = customMetrics
      guard let place = all.firstIndex(of: metric) else { return }
      let divisor = all[place].useScalingFactor ? scaledIterations.count : 1
      swiftmark_add_custom_value(place, value, divisor)
    }

    /// Declaration.java reads these records.
    func declare(as name: String) {
      let scale = configuration.scalingFactor.rawValue
      let usual = configuration.metrics.filter { !$0.isCustom }
      var words: [String] = []
      for metric in usual {
        words.append(metric.description + tolerance(of: metric))
        if words.count < 8 { continue }
        swiftmark_declare("declares", name, scale, words.joined(separator: " "))
        words = []
      }
      swiftmark_declare("declares", name, scale, words.joined(separator: " "))
      for metric in customMetrics {
        let kind = metric.polarity == .prefersLarger ? "larger" : "smaller"
        let divisor = metric.useScalingFactor ? scale : 1
        swiftmark_declare(
          "declares-custom", name, divisor, kind + tolerance(of: metric) + " " + metric.description)
      }
    }

    /// A figure has one tolerance, so the percentile that suites most often check stands for all.
    private func tolerance(of metric: BenchmarkMetric) -> String {
      guard let given = configuration.thresholds?[metric] else { return "" }
      var (relative, absolute) = ("", "")
      for percentile: BenchmarkResult.Percentile in [.p0, .p100, .p25, .p99, .p75, .p50, .p90] {
        if let percent = given.relative[percentile] { relative = percent.description }
        if let amount = given.absolute[percentile] { absolute = amount.description }
      }
      return "=" + relative + "/" + absolute
    }
  }
#endif
