// The same [weak self] closure, made outside the autoclosure, does not leak.

final class Label {
  var text: () -> Int? = { nil }

  @inline(never) func show(_ value: @autoclosure @escaping () -> Int?) { text = value }
}

final class Screen {
  let label = Label()
  let number: Int

  init(number: Int) { self.number = number }

  @inline(never) func load() {
    let number = { [weak self] in self?.number }
    label.show(number())
  }
}

@inline(never) func visit(_ number: Int) -> Int? {
  let screen = Screen(number: number)
  screen.load()
  return withExtendedLifetime(screen) { screen.label.text() }
}

for number in 0..<1000 { precondition(visit(number) == number) }
