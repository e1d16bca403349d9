// A part of the probe, for the compilers whose Embedded Swift has weak references.
// It needs nothing else that is new, so that no such compiler can refuse it.
import Swiftmark

final class Node { var next: Node? }

final class Watcher {
  weak var watched: Node?
  unowned var borrowed: Node
  init(_ node: Node) { borrowed = node }
}

let node = opaque(Node())
let (watcher, mourner) = (opaque(Watcher(node)), opaque(Watcher(node)))
watcher.watched = node
mourner.watched = opaque(Node())

// The balance shows that a load is counted as a retain, and a weak reference as none.
benchmark("a weak load: allocations=0") { blackHole(watcher.watched) }
benchmark("a weak load of nil: allocations=0") { blackHole(mourner.watched) }
benchmark("an unowned load: allocations=0") { blackHole(watcher.borrowed) }
benchmark("a new weak reference: allocations=1 leaks=0") { opaque(Watcher(node)).watched = node }

@inline(never) func watchCycle(by watcher: Watcher) {
  let first = opaque(Node())
  first.next = opaque(Node())
  first.next!.next = first
  watcher.watched = first
}
watchCycle(by: watcher)
blackHole((node, watcher, mourner))
// The weak reference hides no leak, and the dead object that `mourner` keeps is none.
benchmark("at exit: leaks=2") {}
