// Calls exit while locals hold objects, after leaking 200 in cycles and 100 that are retained by hand.
#if canImport(Glibc)
  import Glibc
#elseif canImport(WASILibc)
  import WASILibc
#else
  @_extern(c, "exit") func leave(_ status: Int32)
  func exit(_ status: Int32) -> Never {
    leave(status)
    fatalError()
  }
#endif

final class Node {
  var strong: Node?
  unowned(unsafe) var parent: Node?
}
final class Retained {}
final class Last {
  let child = make()
  deinit { finish() }
}

nonisolated(unsafe) var latest: AnyObject?

// A global holds the object for a moment, or the optimizer would put it on the stack.
@inline(never) func escaping<Object: AnyObject>(_ object: Object) -> Object {
  latest = object
  return object
}

@inline(never) func make() -> Node { escaping(Node()) }

@inline(never) func leak() {
  let first = make()
  first.strong = make()
  first.strong!.strong = first
  _ = Unmanaged.passRetained(escaping(Retained()))
}

@inline(never) func finish() {
  let nodes = (0..<50).map { _ in make() }
  let parent = make()
  parent.strong = make()
  parent.strong!.parent = parent
  for _ in 0..<100 { leak() }
  latest = nil
  withExtendedLifetime((nodes, parent)) { exit(0) }
}

@inline(never) func descend(_ depth: Int) {
  let local = make()
  if depth > 0 {
    descend(depth - 1)
  } else {
    withExtendedLifetime(escaping(Last())) { _ = make() }
  }
  latest = local
}

descend(5)
