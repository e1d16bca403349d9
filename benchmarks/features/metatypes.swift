// Types of any kind as values, compared at run time.

import Swiftmark

struct Point {}

let types: [Any.Type] = opaque([Int.self, Point.self])
precondition(types[0] == Int.self && types[1] != Int.self)
