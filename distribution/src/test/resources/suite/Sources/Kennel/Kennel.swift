public final class Dog {
  public var age = 0
}

/// It makes exactly one object.
public func adopt() -> Dog { Dog() }
