import Swiftmark
import SwiftmarkBarriers
import TestsUtils

#if canImport(Darwin)
  import Darwin
#elseif canImport(Glibc)
  import Glibc
#elseif canImport(Musl)
  import Musl
#elseif canImport(Android)
  import Android
#elseif canImport(WASILibc)
  import WASILibc
#endif

// Makes blocks of the benchmarks of Swift's own suite. It is built with the checkout's TestsUtils.

/// Bodies multiply their count by some thousands, which must not overflow where an `Int` has 32 bits.
private let largestCount = Int.bitWidth > 32 ? 1_000_000 : 10_000

/// A function that C calls can capture nothing.
private var tearDown: (() -> Void)?

public func swiftmarkMeasure(_ benchmark: BenchmarkInfo) { swiftmarkMeasure([benchmark]) }

public func swiftmarkMeasure(_ benchmarks: [BenchmarkInfo]) {
  if benchmarks.isEmpty {
    swiftmark_list("unsupported", 0, "It has no benchmark for this platform.")
  }
  for benchmark in benchmarks {
    let run = benchmark.runFunction
    let traits = run == nil ? SWIFTMARK_NOT_FOR_THIS_PLATFORM : SWIFTMARK_TAKES_COUNT
    let isEntered = swiftmark_enter_block(benchmark.name, 0, Int(traits)) != 0
    let tags = benchmark.tags.map { $0.rawValue }.sorted().joined(separator: " ")
    swiftmark_list("about", benchmark.legacyFactor ?? 1, tags)
    if isEntered, let run = run { measure(run, of: benchmark) }
  }
}

private func measure(_ run: (Int) -> Void, of benchmark: BenchmarkInfo) {
  showWhyACheckFails()
  tearDown = benchmark.tearDownFunction
  swiftmark_tear_down_with(runTearDown)
  swiftmark_begin_phase(Int(SWIFTMARK_SET_UP))
  benchmark.setUpFunction?()
  swiftmark_begin_phase(Int(SWIFTMARK_BODY))
  while case let batch = swiftmark_next_batch(), batch > 0 {
    for done in stride(from: 0, to: batch, by: largestCount) { run(min(batch - done, largestCount)) }
  }
  // Only a program that was started by hand gets here.
  runTearDown()
}

private func runTearDown() {
  swiftmark_begin_phase(Int(SWIFTMARK_TEAR_DOWN))
  tearDown?()
}

/// A check that fails prints its place and aborts, which would leave that line in the buffer.
private func showWhyACheckFails() {
  #if !os(WASI)
    signal(SIGABRT) { _ in
      dup2(STDERR_FILENO, STDOUT_FILENO)
      fflush(nil)
    }
  #endif
}
