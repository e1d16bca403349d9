// A module that is built for library evolution.
// swiftmark-flags: -enable-library-evolution

public struct Resilient {
  public var value = 1
}

@frozen public struct Frozen {
  public var value = 2
}

precondition(Resilient().value + Frozen().value == 3)
