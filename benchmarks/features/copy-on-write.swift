// Arrays that share their storage until one is changed.

import Swiftmark

func address(_ array: [Int]) -> Int { array.withUnsafeBytes { Int(bitPattern: $0.baseAddress) } }

let original = opaque(Array(1...opaque(3)))
var copy = original
precondition(address(copy) == address(original))
copy[0] = 9
precondition(address(copy) != address(original) && original[0] == 1 && copy[0] == 9)
