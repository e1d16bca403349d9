// `throws(E)`, with an error of one type.

import Swiftmark

struct TooLarge: Error { let by: Int }

@inline(never) func check(_ number: Int) throws(TooLarge) {
  if number > 10 { throw TooLarge(by: number - 10) }
}

do throws(TooLarge) {
  try check(opaque(12))
  fatalError("Nothing was thrown.")
} catch {
  precondition(error.by == 2)
}
