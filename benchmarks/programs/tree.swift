// A balanced tree of objects frees every node, with no help from its author.

final class Node {
  let key: Int
  var left: Node?, right: Node?
  var height = 1

  init(_ key: Int) { self.key = key }

  var lean: Int { (left?.height ?? 0) - (right?.height ?? 0) }

  func measured() -> Node {
    height = 1 + max(left?.height ?? 0, right?.height ?? 0)
    return self
  }

  func rotatedRight() -> Node {
    let top = left!
    left = top.right
    top.right = measured()
    return top.measured()
  }

  func rotatedLeft() -> Node {
    let top = right!
    right = top.left
    top.left = measured()
    return top.measured()
  }

  /// Restores the AVL property after one insertion below.
  func balanced() -> Node {
    if lean > 1 {
      if left!.lean < 0 { left = left!.rotatedLeft() }
      return rotatedRight()
    }
    if lean < -1 {
      if right!.lean > 0 { right = right!.rotatedRight() }
      return rotatedLeft()
    }
    return measured()
  }

  func forEachKey(_ visit: (Int) -> Void) {
    left?.forEachKey(visit)
    visit(key)
    right?.forEachKey(visit)
  }
}

func inserting(_ key: Int, into node: Node?) -> Node {
  guard let node else { return Node(key) }
  if key < node.key { node.left = inserting(key, into: node.left) }
  if key > node.key { node.right = inserting(key, into: node.right) }
  return node.balanced()
}

func buildAndCheck() {
  // The count is prime, so the steps reach every key once.
  let count = 10_007
  var root: Node?
  for step in 0..<count { root = inserting(step * 7919 % count, into: root) }

  var expected = 0
  root!.forEachKey { key in
    precondition(key == expected)
    expected += 1
  }
  precondition(expected == count && root!.height <= 19)
}

buildAndCheck()
