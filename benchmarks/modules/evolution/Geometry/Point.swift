#if FROZEN
  @frozen
#endif
public struct Point {
  public var x: Int
  public var y: Int

  public init(x: Int, y: Int) {
    self.x = x
    self.y = y
  }
}
