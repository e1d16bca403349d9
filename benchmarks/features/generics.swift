// Generic functions and types.

import Swiftmark

struct Pair<Element: Comparable> {
  let first: Element, second: Element
  var larger: Element { max(first, second) }
}

precondition(opaque(Pair(first: 1, second: 2)).larger == 2)
precondition(opaque(Pair<UInt8>(first: 9, second: 2)).larger == 9)
