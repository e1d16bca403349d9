// [weak self] inside an autoclosure still leaks: the autoclosure holds self to make the capture.

final class Label {
  var text: () -> Int? = { nil }

  @inline(never) func show(_ value: @autoclosure @escaping () -> Int?) { text = value }
}

final class Screen {
  let label = Label()
  let number: Int

  init(number: Int) { self.number = number }

  @inline(never) func load() {
    label.show({ [weak self] in self?.number }())
  }
}

@inline(never) func visit(_ number: Int) -> Int? {
  let screen = Screen(number: number)
  screen.load()
  return withExtendedLifetime(screen) { screen.label.text() }
}

for number in 0..<1000 { precondition(visit(number) == number) }
