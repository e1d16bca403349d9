public struct Checksum {
  public private(set) var value = 0

  public init() {}

  public mutating func add(_ number: Int) { value = value &* 31 &+ number }
}
