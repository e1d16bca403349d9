import Benchmark
import Kennel

#if canImport(Glibc)
  import Glibc
#elseif canImport(Darwin)
  import Darwin
#endif

struct Stray: Error {}

func adopt(_ dogs: Int) { for _ in 0..<dogs { blackHole(adopt()) } }

nonisolated(unsafe) var hooks = ""

let benchmarks: @Sendable () -> Void = {
  Benchmark.defaultConfiguration.metrics = [.mallocCountTotal]

  Benchmark("empty", configuration: .init(metrics: .arc)) { _ in }
  Benchmark("skipped", configuration: .init(skip: true)) { _ in }
  Benchmark(
    "scaled",
    configuration: .init(
      metrics: [.mallocCountTotal, .wallClock, .threads], tags: ["size": "2", "kind": "dog"],
      scalingFactor: .kilo, thresholds: [.mallocCountTotal: .init(absolute: [.p90: 500])])
  ) { benchmark in
    for _ in benchmark.scaledIterations { adopt(2) }
  }

  Benchmark("started") { benchmark in
    adopt(10)
    benchmark.startMeasurement()
    adopt(3)
  }
  Benchmark("stopped") { benchmark in
    adopt(4)
    benchmark.stopMeasurement()
    adopt(10)
  }
  Benchmark("restarted") { benchmark in
    benchmark.startMeasurement()
    adopt(10)
    for _ in 0..<5 {
      benchmark.startMeasurement()
      adopt(1)
      benchmark.stopMeasurement()
      adopt(10)
    }
  }

  Benchmark("state", configuration: .init(metrics: [.mallocCountTotal, .retainCount])) { _, dog in
    dog.age += 1
  } setup: {
    adopt()
  }
  Benchmark("async") { _, dogs async throws in adopt(dogs) } setup: { 6 }
  Benchmark(
    "hooks", configuration: .init(setup: { hooks += "a" }, teardown: { throw Stray() })
  ) { _ in
    precondition(hooks == "ab")
  } setup: {
    hooks += "b"
  }

  // It has a state for only as many calls as it allows.
  var leashes = Array(0..<7)
  Benchmark(
    "limited",
    configuration: .init(
      metrics: [.mallocCountTotal, .wallClock], warmupIterations: 2, maxIterations: 5)
  ) { benchmark in
    precondition(leashes.removeFirst() == benchmark.currentIteration)
    adopt(7)
  }

  #if !os(WASI)
    Benchmark("naps", configuration: .init(metrics: [.syscalls, .contextSwitches, .cpuTotal])) {
      benchmark in
      usleep(1_000)
      benchmark.stopMeasurement()
      blackHole(getppid())
    }
  #endif
  Benchmark(
    "custom",
    configuration: .init(
      metrics: [.custom("barks"), .custom("tricks", polarity: .prefersLarger, useScalingFactor: false)],
      scalingFactor: .kilo)
  ) { benchmark in
    benchmark.measurement(.custom("barks"), 8_000)
    benchmark.measurement(.custom("tricks"), 9)
  }

  Benchmark("errs") { $0.error("no bone") }
  Benchmark("throws") { _ in throw Stray() }
  Benchmark("crashes") { _ in fatalError("bitten") }
  // Foundation's extensions come with the module.
  Benchmark("last") { _ in
    #if !os(WASI)
      if hooks == "never" { blackHole(String(format: "%d", 1)) }
    #endif
    adopt(1)
  }
}
