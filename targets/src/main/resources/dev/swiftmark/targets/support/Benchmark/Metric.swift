/// DeclaredMetrics.java says what each of these becomes.
public enum BenchmarkMetric: Hashable, CustomStringConvertible, Sendable {
  case wallClock, throughput, cpuUser, cpuSystem, cpuTotal, instructions
  case peakMemoryResident, peakMemoryResidentDelta, peakMemoryVirtual, allocatedResidentMemory
  case mallocCountSmall, mallocCountLarge, mallocCountTotal, mallocBytesCount, freeCountTotal
  case mallocFreeDelta, memoryLeaked, memoryLeakedBytes
  case objectAllocCount, retainCount, releaseCount, retainReleaseDelta
  case syscalls, contextSwitches, threads, threadsRunning
  case readSyscalls, readBytesLogical, readBytesPhysical
  case writeSyscalls, writeBytesLogical, writeBytesPhysical
  case custom(_ name: String, polarity: Polarity = .prefersSmaller, useScalingFactor: Bool = true)

  public enum Polarity: String, Codable, Sendable { case prefersLarger, prefersSmaller }

  public init?(argument: String) {
    self = Self.all.first { $0.description == argument } ?? .custom(argument)
  }

  /// The name of its case, or a custom metric's own.
  public var description: String {
    switch self {
    case .wallClock: "wallClock"
    case .throughput: "throughput"
    case .cpuUser: "cpuUser"
    case .cpuSystem: "cpuSystem"
    case .cpuTotal: "cpuTotal"
    case .instructions: "instructions"
    case .peakMemoryResident: "peakMemoryResident"
    case .peakMemoryResidentDelta: "peakMemoryResidentDelta"
    case .peakMemoryVirtual: "peakMemoryVirtual"
    case .allocatedResidentMemory: "allocatedResidentMemory"
    case .mallocCountSmall: "mallocCountSmall"
    case .mallocCountLarge: "mallocCountLarge"
    case .mallocCountTotal: "mallocCountTotal"
    case .mallocBytesCount: "mallocBytesCount"
    case .freeCountTotal: "freeCountTotal"
    case .mallocFreeDelta: "mallocFreeDelta"
    case .memoryLeaked: "memoryLeaked"
    case .memoryLeakedBytes: "memoryLeakedBytes"
    case .objectAllocCount: "objectAllocCount"
    case .retainCount: "retainCount"
    case .releaseCount: "releaseCount"
    case .retainReleaseDelta: "retainReleaseDelta"
    case .syscalls: "syscalls"
    case .contextSwitches: "contextSwitches"
    case .threads: "threads"
    case .threadsRunning: "threadsRunning"
    case .readSyscalls: "readSyscalls"
    case .readBytesLogical: "readBytesLogical"
    case .readBytesPhysical: "readBytesPhysical"
    case .writeSyscalls: "writeSyscalls"
    case .writeBytesLogical: "writeBytesLogical"
    case .writeBytesPhysical: "writeBytesPhysical"
    case .custom(let name, _, _): name
    }
  }

  public var rawDescription: String { description }

  public var polarity: Polarity {
    if case .custom(_, let polarity, _) = self { return polarity }
    return self == .throughput ? .prefersLarger : .prefersSmaller
  }

  public var countable: Bool { ![.wallClock, .cpuUser, .cpuSystem, .cpuTotal].contains(self) }

  public var useScalingFactor: Bool {
    switch self {
    case .custom(_, _, let isScaled): isScaled
    case .throughput, .peakMemoryResident, .peakMemoryResidentDelta, .peakMemoryVirtual,
      .allocatedResidentMemory, .contextSwitches, .threads, .threadsRunning:
      false
    default: true
    }
  }

  var isCustom: Bool { if case .custom = self { true } else { false } }

  /// Custom metrics of one name are the same metric, whatever else they say.
  public static func == (one: Self, other: Self) -> Bool {
    one.isCustom == other.isCustom && one.description == other.description
  }

  public func hash(into hasher: inout Hasher) { hasher.combine(description) }
}

extension BenchmarkMetric: Codable {
  public init(from decoder: any Decoder) throws {
    self.init(argument: try decoder.singleValueContainer().decode(String.self))!
  }

  public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension [BenchmarkMetric] {
  public static var microbenchmark: Self { [.wallClock, .throughput] }
  public static var `default`: Self {
    [.wallClock, .cpuTotal, .mallocCountTotal, .throughput, .instructions, .peakMemoryResident]
  }
  public static var extended: Self { .default + [.cpuUser, .memoryLeaked, .syscalls] }
  public static var memory: Self {
    [
      .peakMemoryResident, .peakMemoryResidentDelta, .peakMemoryVirtual, .allocatedResidentMemory,
      .mallocCountSmall, .mallocCountLarge, .mallocCountTotal, .memoryLeaked,
    ]
  }
  public static var arc: Self {
    [.objectAllocCount, .retainCount, .releaseCount, .retainReleaseDelta]
  }
  public static var system: Self {
    [.wallClock, .cpuSystem, .syscalls, .contextSwitches, .threads, .threadsRunning]
  }
  public static var disk: Self {
    [
      .readSyscalls, .readBytesLogical, .readBytesPhysical,
      .writeSyscalls, .writeBytesLogical, .writeBytesPhysical,
    ]
  }
  public static var all: Self {
    let others: Self = [
      .throughput, .cpuUser, .cpuTotal, .instructions, .mallocBytesCount, .freeCountTotal,
      .mallocFreeDelta, .memoryLeakedBytes,
    ]
    return [system, memory, arc, disk, others].flatMap { $0 }
  }
}

extension BenchmarkMetric {
  public static var microbenchmark: [Self] { .microbenchmark }
  public static var `default`: [Self] { .default }
  public static var extended: [Self] { .extended }
  public static var memory: [Self] { .memory }
  public static var arc: [Self] { .arc }
  public static var system: [Self] { .system }
  public static var disk: [Self] { .disk }
  public static var all: [Self] { .all }
}
