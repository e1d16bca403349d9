// A program with known counts. A counter is believed only where it finds what each block's name says.
// It is built at every optimization level, so a block does nothing that the optimizer could remove.
import Swiftmark

@_silgen_name("probe_clock") func checkClock()
@_silgen_name("probe_atomic_forms") func atomicForms(_ object: UnsafeRawPointer)
@_silgen_name("probe_nonatomic_forms") func nonatomicForms(_ object: UnsafeRawPointer)
@_silgen_name("probe_lose_memory") func loseMemory(peak: Int)
@_silgen_name("probe_copied_string") func copiedString()
@_silgen_name("probe_threads") func threads(_ object: UnsafeRawPointer)

final class Node {
  var next: Node?
  var children: [Node] = []
  var action: (() -> Void)?
  unowned(unsafe) var parent: Node?
}

@inline(never) func cycle() -> Node {
  let node = Node()
  node.next = Node()
  node.next!.next = node
  return opaque(node)
}

let node = opaque(Node())
let address = UnsafeRawPointer(Unmanaged.passUnretained(node).toOpaque())
let immortal = unsafeBitCast([Int](), to: UnsafeRawPointer.self)

benchmark("nothing: allocations=0 retains=0 releases=0 arc-noops=0 mallocs=0 allocated-bytes=0 leaks=0 peak-heap=0") {}
benchmark("an object: allocations=1 retains=0 releases=1 mallocs=1 leaks=0") {
  blackHole(Node())
}
benchmark("raw memory: allocations=0 mallocs=1 allocated-bytes=100 leaked-bytes=0 peak-heap=100") {
  opaque(UnsafeMutableRawPointer.allocate(byteCount: 100, alignment: 64)).deallocate()
}
// The full runtime's counter notes a large size in another way, and a board may have little memory.
#if hasFeature(Embedded)
  benchmark("lost memory: leaks=0 leaked-bytes=68 peak-heap=100") { loseMemory(peak: 100) }
#else
  benchmark("lost memory: leaks=0 leaked-bytes=68 peak-heap=9000") { loseMemory(peak: 9000) }
#endif
benchmark("atomic forms: retains=8 releases=8 arc-noops=0") { atomicForms(address) }
benchmark("an immortal object: retains=0 releases=0 arc-noops=16") { atomicForms(immortal) }
benchmark("a cycle: allocations=2 leaks=2") { _ = cycle() }

#if hasFeature(Embedded)
  _ = cycle()
#else
  protocol Counter { mutating func add() }
  struct Large: Counter {
    var words = (0, 0, 0, 0, 0)
    mutating func add() { words.0 += 1 }
  }

  protocol Delegate: AnyObject {}
  extension Node: Delegate {}

  weak var delegate: (any Delegate)? = node
  weak var watched: Node? = node
  weak var mourned: Node? = opaque(Node())
  unowned var borrowed: Node = node
  func escape<T>(_ variable: inout T) { withUnsafeMutablePointer(to: &variable) { blackHole($0) } }
  escape(&borrowed)

  benchmark("memory from the C library: mallocs=1 allocated-bytes=5") { copiedString() }
  benchmark("nonatomic forms: retains=8 releases=8 arc-noops=0") { nonatomicForms(address) }
  // Without optimization, some compilers copy the box's reference once more.
  let boxReferences = _isDebugAssertConfiguration() ? "" : " retains=1 releases=3"
  benchmark("a box copied on write: allocations=2 leaks=0" + boxReferences) {
    let first = opaque(Large() as any Counter)
    var second = first
    second.add()
    blackHole(second)
    blackHole(first)
  }
  benchmark("a weak load: retains=1 releases=1") { blackHole(watched) }
  benchmark("a weak load of a protocol: retains=1 releases=1") { blackHole(delegate) }
  benchmark("a weak load of nil: retains=0 releases=0") { blackHole(mourned) }
  benchmark("an unowned load: retains=1 releases=1") { blackHole(borrowed) }
  
  struct Failure: Error { var words = (0, 0, 0, 0, 0) }
  @inline(never) func fail() throws { throw opaque(Failure()) }
  #if canImport(ObjectiveC)
    // There an error's box is an Objective-C object, of which only the memory is counted.
    let errorCounts = "mallocs=1 leaks=0"
  #else
    let errorCounts = "allocations=1 mallocs=1 leaks=0" + (_isDebugAssertConfiguration() ? "" : " retains=0 releases=1")
  #endif
  benchmark("a thrown error: " + errorCounts) { try? fail() }

  // The layout of this type is the standard library's secret, so its compiled code makes the copy.
  var key = CodingUserInfoKey(rawValue: String(repeating: "k", count: opaque(40)))!
  @inline(never) func copyAndDestroy<T>(_ original: UnsafePointer<T>) {
    withUnsafeTemporaryAllocation(of: T.self, capacity: 1) { copy in
      copy.baseAddress!.initialize(from: original, count: 1)
      opaque(copy.baseAddress!).deinitialize(count: 1)
    }
  }
  benchmark("a copy inside the standard library: retains=1 releases=1") { copyAndDestroy(&key) }

  #if !os(WASI)
    benchmark("two threads: retains=2000 releases=2000") { threads(address) }
  #endif

  // Some runtimes take its characters for an address when a hook is set, and crash.
  let small = opaque("8 bytes!")
  let longestSmall = opaque("fifteen letters")
  benchmark("small strings: retains=0 releases=0") { blackHole(opaque((small, longestSmall))) }

  mourned = cycle()
#endif

// Globals reach three of these cycles. Vacated slots and the weak reference above own nothing.
var array = [cycle(), cycle()]
var dictionary = [1: cycle(), 2: cycle()]
var raw = UnsafeMutablePointer<Node>.allocate(capacity: 2) + 1
array.removeLast()
dictionary[2] = nil
raw.initialize(to: cycle())
_ = cycle()

// A pointer that owns nothing hides none of these four objects, and takes no owner from `node`.
@inline(never) func tangle() -> ObjectIdentifier {
  let (first, second, number) = (opaque(Node()), opaque(Node()), opaque(1))
  first.children = [second]
  first.parent = node
  second.action = { blackHole((first, number)) }
  #if canImport(ObjectiveC)
    // There a closure's references are not known.
    second.action = { [other = opaque(1)] in blackHole((other, number)) }
    second.next = first
  #endif
  return ObjectIdentifier(first)
}
var identifier = tangle()
blackHole((array, dictionary, raw, opaque(identifier)))
checkClock()
benchmark("at exit: leaks=12") {}
