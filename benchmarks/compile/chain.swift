// A chain of map calls on mixed literals takes seconds to type-check, if it compiles at all.

let result = [1, 2.5, 3].map { $0 * 2 + 1 }.map { $0 / 2 - 0.5 }.map { $0 * 4 }
precondition(result == [4, 10, 12])
