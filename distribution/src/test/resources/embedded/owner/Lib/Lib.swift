public var made = 0

final class Node {
  var link: Node?
}

// This word owns nothing, which only the library's own destructors show.
public var address = 0

#if compiler(>=6.3)
  @export(interface)
#endif
@inline(never) public func leakACycle() {
  let (first, second) = (Node(), Node())
  first.link = second
  second.link = first
  address = Int(bitPattern: ObjectIdentifier(first))
  made += 2
}
