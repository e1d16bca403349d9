// An async call costs more than a plain one, a hop to an actor more again, and a new task most.

import Swiftmark

@inline(never) func next(_ value: Int) -> Int { value &+ 1 }

@inline(never) func nextAsync(_ value: Int) async -> Int { value &+ 1 }

actor Counter {
  @inline(never) func next(_ value: Int) -> Int { value &+ 1 }
}

// Top-level code is on the main actor, which would add a change of thread to every await.
nonisolated func measure() async {
  let counter = Counter()
  benchmark("call") { precondition(next(opaque(1)) == 2) }
  await benchmark("async") {
    let answer = await nextAsync(opaque(1))
    precondition(answer == 2)
  }
  await benchmark("actor") {
    let answer = await counter.next(opaque(1))
    precondition(answer == 2)
  }
  await benchmark("task") {
    let answer = await Task { next(opaque(1)) }.value
    precondition(answer == 2)
  }
}

await measure()
