import SwiftmarkBarriers

#if canImport(SwiftmarkAsync)
  @_exported import SwiftmarkAsync
#endif

// Everything is emitted into the client, so that the loop is optimized with the block and no
// library is linked. The module is built in Swift 6 mode: a client in that mode would otherwise
// distrust it, and check for its actor on every call of a block.

#if hasFeature(Embedded)
  public typealias BenchmarkParameter = CustomStringConvertible

  /// For a literal name, which then costs an image none of the code that a `String` needs.
  @_alwaysEmitIntoClient @inline(__always)
  public func benchmark(_ name: StaticString, cold: Bool = false, _ body: () throws -> Void) rethrows {
    if swiftmark_enter_block(name.utf8Start, 0, traits(cold: cold)) != 0 { try repeatInBatches(body) }
  }

  /// Measures the cost of one call of `body`. Code outside the block is set-up, and is not measured.
  @_alwaysEmitIntoClient @inline(__always) @_disfavoredOverload
  public func benchmark(_ name: String, cold: Bool = false, _ body: () throws -> Void) rethrows {
    if enter(name, traits(cold: cold)) { try repeatInBatches(body) }
  }
#else
  public typealias BenchmarkParameter = Any

  /// Measures the cost of one call of `body`. Code outside the block is set-up, and is not measured.
  /// With `cold`, it is the first call in a process that is measured.
  @_alwaysEmitIntoClient @inline(__always)
  public func benchmark(_ name: String, cold: Bool = false, _ body: () throws -> Void) rethrows {
    if enter(name, traits(cold: cold)) { try repeatInBatches(body) }
  }
#endif

/// Gives each call of `body` a state of its own. Making it, `tearDown` and its release are not measured.
@_alwaysEmitIntoClient @inline(__always)
public func benchmark<State: ~Copyable>(
  _ name: String, cold: Bool = false, setUp: () throws -> State,
  tearDown: ((inout State) throws -> Void)? = nil, _ body: (inout State) throws -> Void
) rethrows {
  if enter(name, traits(cold: cold)) { try repeatWithStates(setUp, { try tearDown?(&$0) }, body) }
}

/// Calls `setUp` before each call of `body`, and `tearDown` after it. Neither is measured.
@_alwaysEmitIntoClient @inline(__always)
public func benchmark(
  _ name: String, cold: Bool = false, setUp: () throws -> Void,
  tearDown: (() throws -> Void)? = nil, _ body: () throws -> Void
) rethrows {
  if enter(name, traits(cold: cold)) { try repeatBetween(setUp, { try tearDown?() }, body) }
}

/// Calls `tearDown` after each call of `body`, and does not measure it.
@_alwaysEmitIntoClient @inline(__always)
public func benchmark(
  _ name: String, cold: Bool = false, tearDown: () throws -> Void, _ body: () throws -> Void
) rethrows {
  if enter(name, traits(cold: cold)) { try repeatBetween({}, tearDown, body) }
}

/// Makes a block for each of the parameters, named `name/parameter`.
@_alwaysEmitIntoClient @inline(__always)
public func benchmark<Parameter: BenchmarkParameter>(
  _ name: String, over parameters: some Sequence<Parameter>, cold: Bool = false,
  _ body: (Parameter) throws -> Void
) rethrows {
  for parameter in listed(parameters, of: name) where enter(name, parameter, traits(cold: cold)) {
    let unknown = hidden(parameter)
    try repeatInBatches { try body(unknown) }
  }
}

/// Makes a block for each of the parameters, whose states `setUp` makes from that parameter.
@_alwaysEmitIntoClient @inline(__always)
public func benchmark<Parameter: BenchmarkParameter, State: ~Copyable>(
  _ name: String, over parameters: some Sequence<Parameter>, cold: Bool = false,
  setUp: (Parameter) throws -> State, tearDown: ((inout State) throws -> Void)? = nil,
  _ body: (inout State) throws -> Void
) rethrows {
  for parameter in listed(parameters, of: name) where enter(name, parameter, traits(cold: cold)) {
    try repeatWithStates({ try setUp(parameter) }, { try tearDown?(&$0) }, body)
  }
}

/// Leaves `work` out of every figure of the block that calls it.
@_alwaysEmitIntoClient @inline(__always)
public func unmeasured<Result: ~Copyable>(_ work: () throws -> Result) rethrows -> Result {
  swiftmark_pause()
  defer { swiftmark_resume() }
  return try work()
}

/// Keeps the optimizer from removing the work that produced `value`.
@_alwaysEmitIntoClient @inline(__always)
public func blackHole<T>(_ value: T) {
  withUnsafePointer(to: value) { swiftmark_escape($0) }
}

/// Returns `value`, about which the optimizer then knows nothing.
@_alwaysEmitIntoClient @inline(__always)
public func opaque<T>(_ value: consuming T) -> T {
  withUnsafeMutablePointer(to: &value) { swiftmark_escape($0) }
  return value
}

@_alwaysEmitIntoClient @inline(__always)
func repeatInBatches(_ body: () throws -> Void) rethrows {
  defer { swiftmark_leave() }
  while case var left = swiftmark_next_batch(), left > 0 {
    repeat {
      try body()
      left = swiftmark_hide(left &- 1)
    } while left > 0
  }
}

@_alwaysEmitIntoClient @inline(__always)
func repeatBetween(
  _ setUp: () throws -> Void, _ tearDown: () throws -> Void, _ body: () throws -> Void
) rethrows {
  try repeatWithStates(setUp, { (_: inout Void) in try tearDown() }) { (_: inout Void) in try body() }
}

@_alwaysEmitIntoClient @inline(__always)
func repeatWithStates<State: ~Copyable>(
  _ setUp: () throws -> State, _ tearDown: (inout State) throws -> Void,
  _ body: (inout State) throws -> Void
) rethrows {
  var states = States<State>()
  defer { states.close() }
  while case var left = swiftmark_next_batch(), left > 0 {
    while left > 0 {
      for _ in 0..<states.beginSetUp(atMost: left) { states.append(try setUp()) }
      var (state, uses) = states.beginUse()
      left &-= uses
      if uses > 0 {
        swiftmark_resume()
        defer { swiftmark_pause() }
        repeat {
          try body(&state.pointee)
          state += 1
          uses = swiftmark_hide(uses &- 1)
        } while uses > 0
      }
      for index in 0..<states.beginTearDown() { try tearDown(&states.first[index]) }
      states.release()
    }
  }
}
