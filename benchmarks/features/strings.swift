// Strings, with interpolation and Unicode's rules for characters and equality.

import Swiftmark

let order = "\(opaque(2)) cafe\u{301}s"
precondition(opaque(order).count == 7 && opaque(order) == "2 caf\u{E9}s")
