struct Stack<Element> {
  private var elements: [Element] = []

  mutating func push(_ element: Element) { elements.append(element) }
  mutating func pop() -> Element? { elements.popLast() }
}
