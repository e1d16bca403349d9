// A protocol, a class and a conformance, so that each library has metadata to register and relocate.
public protocol Weighed__Part__ {
  func weight() -> Int
}

open class Piece__Part__: Weighed__Part__ {
  public init() {}
  open func weight() -> Int { __Part__ }
}

@inline(never)
public func makePart__Part__() -> Piece__Part__ { Piece__Part__() }
