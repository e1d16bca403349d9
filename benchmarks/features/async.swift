// `async` functions and tasks.

import Swiftmark
// Embedded Swift does not import it by itself.
import _Concurrency

func double(_ number: Int) async -> Int { number * 2 }

@main struct Probe {
  static func main() async {
    let answer = await Task { await double(opaque(21)) }.value
    precondition(answer == 42)
  }
}
