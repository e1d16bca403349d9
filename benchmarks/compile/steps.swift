// The same map calls, one to a statement, type-check at once.

let numbers = [1, 2.5, 3]
let stretched = numbers.map { $0 * 2 + 1 }
let shrunk = stretched.map { $0 / 2 - 0.5 }
let result = shrunk.map { $0 * 4 }
precondition(result == [4, 10, 12])
