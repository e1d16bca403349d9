public struct Settings__Feature__: Hashable {
  public var identifier = __Feature__
  public var rounds = 3
}

@_silgen_name("register_feature___Feature__")
public func register__Feature__(in registry: inout [Int]) {
  let settings = Settings__Feature__()
  precondition(Set(repeatElement(settings, count: settings.rounds)).count == 1)
  registry.append(settings.identifier)
}
