// Each block's name gives the figures of one operation. `words` are bytes in words of the target, and a range goes from
// the least that must be certain to the truth, which the score and what is in doubt must add up to.
import Swiftmark

class Item {}
final class Loop { var again: Loop? }
final class Session {
  var action: (() -> Void)?
  @inline(never) func start() { action = { [number = opaque(1)] in blackHole((self, number)) } }
}

nonisolated(unsafe) var seed: UInt32 = 1
func random(_ bound: Int) -> Int {
  seed = seed &* 1_664_525 &+ 1_013_904_223
  return Int(seed >> 12) % bound
}

@inline(never) func allocate(_ bytes: Int) -> UnsafeMutableRawPointer {
  opaque(.allocate(byteCount: bytes, alignment: 8))
}
@inline(never) func tie(_ loop: Loop) { loop.again = loop }
@inline(never) func leak(loops: Int) { for _ in 0..<loops { tie(opaque(Loop())) } }

// No count tells a stale word from a pointer to raw memory.
@inline(never) func wipeStack() {
  withUnsafeTemporaryAllocation(of: UInt.self, capacity: 120) { words in
    words.initialize(repeating: 0)
    blackHole(words.baseAddress)
  }
}

// Bit n of a set stands for node n.
func reached(from starts: Int, along edges: [Int]) -> Int {
  edges.indices.reduce(starts) { seen, _ in edges.indices.reduce(seen) { $0 | ($0 >> $1 & 1) * edges[$1] } }
}

final class Keeper {
  let memory: UnsafeMutableRawPointer
  init(_ memory: UnsafeMutableRawPointer) { self.memory = memory }
}
nonisolated(unsafe) var pointers: [UnsafeMutableRawPointer] = []
nonisolated(unsafe) var keepers: [Keeper] = []

// Links blocks of raw memory at random, by their starts and their insides, and loses 480 bytes in all.
@inline(never) func rawGraph() {
  let sizes = (0..<1 + random(6)).map { _ in 40 + 40 * random(2) }
  let blocks = sizes.map(allocate)
  var (edges, roots) = (sizes.map { _ in 0 }, 0)
  for from in blocks.indices {
    for slot in 0..<random(3) {
      let to = random(blocks.count)
      (blocks[from] + 8 * slot).storeBytes(of: blocks[to] + 8 * random(3), as: UnsafeMutableRawPointer.self)
      edges[from] |= 1 << to
    }
    let root = random(8)
    if root == 0 { pointers.append(blocks[from]) }
    if root == 1 { keepers.append(Keeper(blocks[from] + 16)) }
    if root < 2 { roots |= 1 << from }
  }
  let kept = reached(from: roots, along: edges)
  let lost = blocks.indices.reduce(0) { $0 + (~kept >> $1 & 1) * sizes[$1] }
  for _ in lost / 40..<12 { _ = allocate(40) }
}

// Its references lie where no metadata tells of them.
final class Opaque {
  struct Unique: ~Copyable { var node: Opaque? }
  var unique = Unique()
  let raw = UnsafeMutablePointer<Opaque?>.allocate(capacity: 1)
  #if !hasFeature(Embedded)
    final class Buffer: ManagedBuffer<Int, Opaque?> {
      deinit { _ = withUnsafeMutablePointerToElements { $0.deinitialize(count: 1) } }
    }
    let buffer = Buffer.create(minimumCapacity: 1) { _ in 0 }
    static let objects = 2
  #else
    static let objects = 1
  #endif

  init() {
    raw.initialize(to: nil)
    #if !hasFeature(Embedded)
      buffer.withUnsafeMutablePointerToElements { $0.initialize(to: nil) }
    #endif
  }
  deinit {
    raw.deinitialize(count: 1)
    raw.deallocate()
  }

  func hold(_ other: Opaque, way: Int) {
    #if !hasFeature(Embedded)
      if way == 2 { return buffer.withUnsafeMutablePointerToElements { $0.pointee = other } }
    #endif
    if way == 0 { raw.pointee = other } else { unique.node = other }
  }
}
nonisolated(unsafe) var owned: [Opaque] = []

// Links them at random, has something that owns nothing watch some, and leaks 8 objects in all.
@inline(never) func opaqueGraph(watch: (Opaque) -> Void) {
  let nodes = (0..<1 + random(4)).map { _ in Opaque() }
  var (edges, roots) = (nodes.map { _ in 0 }, 0)
  for from in nodes.indices {
    for way in 0..<1 + Opaque.objects where random(2) == 0 {
      let to = random(nodes.count)
      nodes[from].hold(nodes[to], way: way)
      edges[from] |= 1 << to
    }
    if random(6) == 0 { owned.append(nodes[from]); roots |= 1 << from }
  }
  let inCycles = nodes.indices.reduce(0) { $0 | reached(from: edges[$1], along: edges) & 1 << $1 }
  let lost = reached(from: inCycles, along: edges) & ~reached(from: roots, along: edges)
  // The address of what is freed could be that of any later block.
  for node in nodes.indices where (lost | roots) >> node & 1 > 0 && random(2) == 0 { watch(nodes[node]) }
  leak(loops: 8 - lost.nonzeroBitCount * Opaque.objects)
}

var ring = [Item?](repeating: nil, count: 1024)
var turn = 0
benchmark("a ring: leaks=0 leaked-bytes=0 peak-heap=2words") {
  ring[turn % ring.count] = Item()
  turn += 1
}

var pool = (0..<2004).map { _ in Loop() }
benchmark("drains a pool: leaks=1 leaked-bytes=3words") {
  pool.removeLast(2)
  leak(loops: 1)
}
benchmark("ties what a pool held: leaks=1 leaked-bytes=3words peak-heap=0") { tie(pool.removeLast()) }

var latest: Loop?
benchmark("keeps its latest cycle: leaks=1") {
  latest = Loop()
  tie(latest!)
}

benchmark("loses a buffer: leaks=0 leaked-bytes=4096 peak-heap=4096") { blackHole(allocate(4096)) }
benchmark("raw graphs: leaks=0 leaked-bytes=480") {
  rawGraph()
  wipeStack()
}

var addresses: [UInt] = []
benchmark("opaque graphs behind numbers: leaks=4..8") {
  opaqueGraph { addresses.append(UInt(bitPattern: ObjectIdentifier($0))) }
  wipeStack()
}

#if !hasFeature(Embedded)
  final class Onlooker {
    unowned let node: Opaque
    init(_ node: Opaque) { self.node = node }
  }
  var (identifiers, onlookers) = (Set<ObjectIdentifier>(), [Onlooker]())
  benchmark("opaque graphs behind identifiers and unowned references: leaks=7..8") {
    opaqueGraph { random(2) == 0 ? _ = identifiers.insert(ObjectIdentifier($0)) : onlookers.append(Onlooker($0)) }
    wipeStack()
  }

  // A scan that left a weak or an unowned count changed would free this early or never.
  struct Glance {
    let strong: Item
    weak var weak: Item?
    unowned let unowned: Item
  }
  var (glances, actions) = ([Glance](), [() -> Void]())
  benchmark("weak and unowned references across scans: leaks=0 leaked-bytes=0") {
    actions.removeAll()
    let item = opaque(Item())
    glances = [Glance(strong: item, weak: item, unowned: item)]
    actions.append { [unowned item, weak other = item] in blackHole((item, other)) }
    actions[0]()
  }
#endif

benchmark("all at once: peak-heap=30000") {
  let (first, second, third) = (allocate(10_000), allocate(10_000), allocate(10_000))
  first.deallocate(); second.deallocate(); third.deallocate()
}
benchmark("more now and then: peak-heap=50000") {
  turn += 1
  for _ in 0..<3 { allocate(turn % 20 == 0 ? 50_000 : 10_000).deallocate() }
}
benchmark("a pause: leaks=0 leaked-bytes=0 peak-heap=300") {
  let before = allocate(100)
  let kept = unmeasured { leak(loops: 1); return allocate(5000) }
  allocate(200).deallocate()
  before.deallocate()
  unmeasured { kept.deallocate() }
}

benchmark("set-up leaks: leaks=0 leaked-bytes=0 peak-heap=0", setUp: { () -> Loop in
  let loop = Loop()
  tie(loop)
  return loop
}) { blackHole($0.again) }
benchmark("ties its state: leaks=1 leaked-bytes=3words", setUp: { Loop() }) { tie($0) }
benchmark("its state captures itself: leaks=2", setUp: { Session() }) { $0.start() }
