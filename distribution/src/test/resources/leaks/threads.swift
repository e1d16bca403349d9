// Ends while other threads hold objects: asleep, waiting, at work and in a job of Dispatch's.
// Jobs that have ended leaked 200 objects in cycles and 100 that are retained by hand.
import Foundation

final class Node { var strong: Node? }
struct Watcher { weak var node: Node? }

let ready = DispatchSemaphore(value: 0)

@inline(never) func hold(_ work: () -> Void) {
  let nodes = (0..<50).map { _ in Node() }
  let raw = UnsafeMutablePointer<Node>.allocate(capacity: 20)
  for index in 0..<20 { raw.advanced(by: index).initialize(to: Node()) }
  Thread.current.threadDictionary["own"] = Node()
  ready.signal()
  work()
  print(nodes.count, raw, raw.deinitialize(count: 20))
}

// It would change the status if its sleep were cut short.
Thread.detachNewThread { hold { if sleep(100) > 0 { _Exit(1) } } }
Thread.detachNewThread { hold { DispatchSemaphore(value: 0).wait() } }
DispatchQueue.global().async { hold { Thread.sleep(forTimeInterval: 100) } }
Thread.detachNewThread {
  hold {
    var list = [Node()]
    while list.count > 0 { list = [Node(), list[0]] }
  }
}
for _ in 0..<4 { ready.wait() }

// It retains blocks, which are no Swift objects.
OperationQueue().addOperations((0..<10).map { _ in BlockOperation {} }, waitUntilFinished: true)

let lock = NSLock()
nonisolated(unsafe) var latest: [Node] = []
let group = DispatchGroup()
for _ in 0..<100 {
  DispatchQueue(label: "leaks").async(group: group) {
    let (first, second, retained) = (Node(), Node(), Node())
    (first.strong, second.strong) = (second, first)
    _ = Unmanaged.passRetained(retained)
    lock.withLock { latest = [first, retained] }
  }
}
group.wait()
// Mirror loads the weak field where a shared runtime's hooks do not see it.
for _ in 0..<10 { precondition(!"\(Watcher(node: latest[0]))".isEmpty) }
latest = []
