// Builds 150 seeded graphs with every kind of edge, and works out from a model of them how many objects
// have leaked. It then leaks as many more as make 5,000.

struct Pair { var number = 0; var node: Node? }
enum Choice { case number(Int), owned(Node), both(Node, Node), borrowed(Unmanaged<Node>) }
indirect enum Chain { case end, link(Node, Int) }
struct Keyed: Hashable {
  let node: Node
  static func == (a: Keyed, b: Keyed) -> Bool { a.node === b.node }
  func hash(into hasher: inout Hasher) {}
}
struct Resource: ~Copyable {
  var node: Unmanaged<Node>?
  deinit { precondition(!ended) }
}
final class Holder<Value> {
  var value: Value
  init(_ value: Value) { self.value = value }
}

#if !hasFeature(Embedded)
  struct Large: Error { let node: Node; var padding = (0, 0, 0, 0) }
  struct Borrower { unowned let node: Node }
  actor Keeper {
    let node: Node
    init(_ node: Node) { self.node = node }
  }
  @inline(never) @_semantics("optimize.sil.specialize.generic.never")
  func capturing<Value>(_ value: Value, _ number: Int) -> () -> Void { { use(value, number) } }
#endif

class Base {
  var inherited: Node?
  unowned(unsafe) var unsafe: Node?
}

// A leak checker that ran a deinit, of this class or of Resource, would end the program.
class Node: Base {
  var next: Node?
  var pair = Pair()
  var choice = Choice.number(0)
  var chain = Chain.end
  var object: AnyObject?
  var array: [Pair] = []
  var dictionary: [Int: Node] = [:]
  var set: Set<Keyed> = []
  var closure: (() -> Void)?
  var holder: Holder<Node>?
  var pointer: UnsafeRawPointer?
  var addresses: [UInt] = []
  var resource = Resource()
  #if !hasFeature(Embedded)
    var any: Any?
    var error: (any Error)?
    var borrower: Borrower?
    weak var weak: Node?
    unowned var unowned: Node?
  #endif
  deinit {
    precondition(!ended)
    if pointer != nil { use(pointer, 0) }
  }
}

final class Leaf: Node { var last: Base? }
final class Loop { var again: Loop? }

nonisolated(unsafe) var ended = false
nonisolated(unsafe) var sink = 0
nonisolated(unsafe) var seed: UInt32 = 1

@inline(never) func use<Value>(_ value: Value, _ number: Int) {
  withUnsafeBytes(of: value) { sink &+= Int($0[0]) &+ number }
}

func random(_ bound: Int) -> Int {
  seed = seed &* 1_664_525 &+ 1_013_904_223
  return Int(seed >> 12) % bound
}

@inline(never) func address(_ node: Node) -> UInt { UInt(bitPattern: ObjectIdentifier(node)) }

// An edge owns its target or not, and needs some objects of its own.
typealias Edge = (owns: Bool, objects: Int)

@inline(never) func closure(from: Node, to: Node) -> Edge {
  let number = random(100)
  switch random(7) {
  case 0:
    from.closure = { use(to, number) }
    return (true, 1)
  case 1:
    var variable: Node? = to
    from.closure = { use(variable, number); variable = nil }
    return (true, 2)
  case 2:
    var resource = Resource(node: .passUnretained(to))
    from.closure = { sink = number; resource.node = nil }
    return (false, 2)
  #if !hasFeature(Embedded)
    case 3:
      from.closure = { [unowned to] in use(to, number) }
      return (false, 1)
    case 4:
      from.closure = { [weak to] in use(to, number) }
      return (false, 2)
    case 5:
      from.closure = capturing(to, number)
      return (true, 1)
  #endif
  default:
    let bits = address(to)
    from.closure = { use(bits, number) }
    return (false, 1)
  }
}

// Each kind has a field of its own.
let kinds = 21

@inline(never) func connect(_ from: Node, to: Node, kind: Int) -> Edge? {
  switch kind {
  case 0: from.next = to
  case 1: from.inherited = to
  case 2: from.pair.node = to
  case 3: from.object = to
  case 4:
    guard let leaf = from as? Leaf else { return nil }
    leaf.last = to
  case 5:
    let form = random(3)
    from.choice = form == 0 ? .owned(to) : form == 1 ? .both(to, to) : .borrowed(.passUnretained(to))
    return (form < 2, 0)
  case 6: from.chain = .link(to, 0); return (true, 1)
  case 7: from.array = [Pair(), Pair(node: to)]; return (true, 1)
  case 8: from.dictionary[kind] = to; return (true, 1)
  case 9: from.set.insert(Keyed(node: to)); return (true, 1)
  case 10: from.holder = Holder(to); return (true, 1)
  case 11, 12: return from.closure == nil ? closure(from: from, to: to) : nil
  case 13: from.unsafe = to; return (false, 0)
  case 14: from.pointer = UnsafeRawPointer(bitPattern: address(to)); return (false, 0)
  case 15: from.addresses.append(address(to)); return (false, 1)
  #if !hasFeature(Embedded)
    case 16:
      from.any = random(2) == 0 ? Large(node: to) : Keeper(to)
      return (true, 1)
    case 17: from.error = Large(node: to); return (true, 1)
    case 18: from.borrower = Borrower(node: to); return (false, 0)
    case 19: from.weak = to; return (false, 0)
    case 20: from.unowned = to; return (false, 0)
  #endif
  default: return nil
  }
  return (true, 0)
}

nonisolated(unsafe) var owned: [Node] = []
nonisolated(unsafe) var ownedInRawMemory = UnsafeMutablePointer<Node>.allocate(capacity: 1000)
nonisolated(unsafe) var identifiers: [ObjectIdentifier: Int] = [:]
nonisolated(unsafe) var onlookers: [Node] = []

// Returns whether the root owns the node.
@inline(never) func root(_ node: Node) -> Bool {
  switch random(12) {
  case 0: owned.append(node)
  case 1:
    ownedInRawMemory += 1
    ownedInRawMemory.initialize(to: node)
  case 2...5:
    identifiers[ObjectIdentifier(node)] = 0
    return false
  case 6...9:
    let onlooker = Node()
    onlookers.append(onlooker)
    return connect(onlooker, to: node, kind: [11, 13, 14, 15, 18, 19, 20][random(7)])?.owns ?? false
  default: return false
  }
  return true
}

func reached(from starts: [Int], along edges: [[Int]]) -> [Bool] {
  var seen = edges.map { _ in false }
  var waiting = starts
  while let index = waiting.popLast() {
    if !seen[index] { waiting += edges[index] }
    seen[index] = true
  }
  return seen
}

// Returns the number of objects that leak.
@inline(never) func graph(size: Int) -> Int {
  let nodes = (0..<size).map { _ in random(2) == 0 ? Node() : Leaf() }
  var strong = nodes.map { _ in [Int]() }
  var objects = nodes.map { _ in 1 }
  for from in 0..<size {
    for kind in 0..<kinds where random(7) == 0 {
      let to = random(size)
      guard let edge = connect(nodes[from], to: nodes[to], kind: kind) else { continue }
      objects[from] += edge.objects
      if edge.owns { strong[from].append(to) }
    }
  }
  let reachable = reached(from: (0..<size).filter { root(nodes[$0]) }, along: strong)
  let inCycles = (0..<size).filter { reached(from: strong[$0], along: strong)[$0] }
  let keptByCycles = reached(from: inCycles, along: strong)
  return (0..<size).reduce(0) { $0 + (keptByCycles[$1] && !reachable[$1] ? objects[$1] : 0) }
}

// A global holds it for a moment, or the optimizer would put it on the stack.
nonisolated(unsafe) var latest: Loop?

@inline(never) func leakOne() {
  let loop = Loop()
  loop.again = loop
  latest = loop
}

let leaked = (0..<150).reduce(0) { sum, _ in sum + graph(size: 1 + random(8)) }
precondition(leaked > 300)
for _ in leaked..<5000 { leakOne() }
latest = nil
ended = true
