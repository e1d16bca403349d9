#if INLINABLE
  @inlinable
#endif
public func largest<Values: Collection>(of values: Values) -> Values.Element?
where Values.Element: Comparable {
  guard var best = values.first else { return nil }
  for value in values where value > best { best = value }
  return best
}
