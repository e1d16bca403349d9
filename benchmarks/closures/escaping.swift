// An escaping closure keeps what it captures on the heap, and a non-escaping one on the stack.

import Swiftmark

final class Button {
  var action: () -> Void = {}

  @inline(never) func press(calling body: () -> Void) { body() }

  @inline(never) func press(keeping body: @escaping () -> Void) {
    action = body
    action()
  }
}

let button = opaque(Button())

benchmark("non-escaping") {
  var presses = opaque(0)
  button.press(calling: { presses += 1 })
  precondition(presses == 1)
}
benchmark("escaping") {
  var presses = opaque(0)
  button.press(keeping: { presses += 1 })
  precondition(presses == 1)
}
