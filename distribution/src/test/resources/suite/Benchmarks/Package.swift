// swift-tools-version:6.0
import PackageDescription

// Nothing listens at this address, so any attempt to fetch fails the plan.
let package = Package(
  name: "Suite", platforms: [.macOS(.v13)],
  dependencies: [
    .package(name: "Kennel", path: ".."),
    .package(url: "http://127.0.0.1:9/ordo-one/benchmark.git", exact: "1.99.0"),
  ],
  targets: [
    .executableTarget(
      name: "Cases", dependencies: ["Kennel", .product(name: "Benchmark", package: "benchmark")],
      path: "Benchmarks/Cases", plugins: [.plugin(name: "BenchmarkPlugin", package: "benchmark")])
  ])
