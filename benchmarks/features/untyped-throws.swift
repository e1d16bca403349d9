// `throws`, with an error of any type.

import Swiftmark

struct TooLarge: Error { let by: Int }

@inline(never) func check(_ number: Int) throws {
  if number > 10 { throw TooLarge(by: number - 10) }
}

do {
  try check(opaque(12))
  fatalError("Nothing was thrown.")
} catch {
  precondition((error as? TooLarge)?.by == 2)
}
