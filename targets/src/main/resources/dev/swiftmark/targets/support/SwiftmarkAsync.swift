import SwiftmarkBarriers

// The asynchronous forms of Swiftmark.swift. The loop runs wherever the body does, so that no call
// pays for a change of actor that the body did not ask for.
// This is a module of its own, in Swift 5 mode: it takes set-up closures and states to the body's
// actor while their owner waits, which is safe, and which Swift 6 cannot be told.

// A closure takes on the actor of the code around it, which at top level is the main actor, and
// returns there after each `await`, unless it is `@Sendable`. Only the compiler knows whether a
// body needs that actor, so the harness tries this form first, and else the other.
#if BODIES_ON_NO_ACTOR
  public typealias AsyncBody = @isolated(any) @Sendable () async throws -> Void
  public typealias AsyncBodyOf<Parameter> = @isolated(any) @Sendable (Parameter) async throws -> Void
  public typealias AsyncBodyWith<State: ~Copyable> =
    @isolated(any) @Sendable (inout State) async throws -> Void
#else
  public typealias AsyncBody = @isolated(any) () async throws -> Void
  public typealias AsyncBodyOf<Parameter> = @isolated(any) (Parameter) async throws -> Void
  public typealias AsyncBodyWith<State: ~Copyable> = @isolated(any) (inout State) async throws -> Void
#endif

/// Measures the cost of one call of an asynchronous `body`.
@_alwaysEmitIntoClient @_disfavoredOverload
public func benchmark(
  _ name: String, cold: Bool = false, isolation: isolated (any Actor)? = #isolation, _ body: AsyncBody
) async rethrows {
  guard enter(name, traits(cold: cold, on: body.isolation)) else { return }
  try await repeatInBatches(on: body.isolation, body)
}

/// Gives each call of `body` a state of its own. Making it, `tearDown` and its release are not measured.
@_alwaysEmitIntoClient @_disfavoredOverload
public func benchmark<State: ~Copyable>(
  _ name: String, cold: Bool = false, isolation: isolated (any Actor)? = #isolation,
  setUp: () async throws -> State, tearDown: ((inout State) async throws -> Void)? = nil,
  _ body: AsyncBodyWith<State>
) async rethrows {
  guard enter(name, traits(cold: cold, on: body.isolation)) else { return }
  try await repeatWithStates(on: body.isolation, setUp, tearDown, body)
}

/// Calls `setUp` before each call of `body`, and `tearDown` after it. Neither is measured.
@_alwaysEmitIntoClient @_disfavoredOverload
public func benchmark(
  _ name: String, cold: Bool = false, isolation: isolated (any Actor)? = #isolation,
  setUp: () async throws -> Void, tearDown: (() async throws -> Void)? = nil, _ body: AsyncBody
) async rethrows {
  guard enter(name, traits(cold: cold, on: body.isolation)) else { return }
  try await repeatBetween(on: body.isolation, setUp, { try await tearDown?() }, body)
}

/// Calls `tearDown` after each call of `body`, and does not measure it.
@_alwaysEmitIntoClient @_disfavoredOverload
public func benchmark(
  _ name: String, cold: Bool = false, isolation: isolated (any Actor)? = #isolation,
  tearDown: () async throws -> Void, _ body: AsyncBody
) async rethrows {
  guard enter(name, traits(cold: cold, on: body.isolation)) else { return }
  try await repeatBetween(on: body.isolation, {}, tearDown, body)
}

/// Makes a block for each of the parameters, named `name/parameter`.
@_alwaysEmitIntoClient @_disfavoredOverload
public func benchmark<Parameter>(
  _ name: String, over parameters: some Sequence<Parameter>, cold: Bool = false,
  isolation: isolated (any Actor)? = #isolation, _ body: AsyncBodyOf<Parameter>
) async rethrows {
  for parameter in listed(parameters, of: name)
  where enter(name, parameter, traits(cold: cold, on: body.isolation)) {
    try await repeatInBatches(on: body.isolation, hidden(parameter), body)
  }
}

/// Makes a block for each of the parameters, whose states `setUp` makes from that parameter.
@_alwaysEmitIntoClient @_disfavoredOverload
public func benchmark<Parameter, State: ~Copyable>(
  _ name: String, over parameters: some Sequence<Parameter>, cold: Bool = false,
  isolation: isolated (any Actor)? = #isolation, setUp: (Parameter) async throws -> State,
  tearDown: ((inout State) async throws -> Void)? = nil, _ body: AsyncBodyWith<State>
) async rethrows {
  for parameter in listed(parameters, of: name)
  where enter(name, parameter, traits(cold: cold, on: body.isolation)) {
    try await repeatWithStates(on: body.isolation, { try await setUp(parameter) }, tearDown, body)
  }
}

/// Leaves `work` out of every figure of the block that calls it, with the way back from it.
@_alwaysEmitIntoClient @_disfavoredOverload
public func unmeasured<Result: ~Copyable>(
  isolation: isolated (any Actor)? = #isolation, _ work: () async throws -> Result
) async rethrows -> Result {
  swiftmark_pause()
  defer { swiftmark_resume() }
  return try await work()
}

@_alwaysEmitIntoClient
func traits(cold: Bool, on actor: (any Actor)?) -> Int {
  traits(cold: cold) | (actor === MainActor.shared ? Int(SWIFTMARK_ON_MAIN_ACTOR) : 0)
}

// The loops below take the body as it is. A closure around it would run on no actor.

@_alwaysEmitIntoClient
func repeatInBatches(on actor: isolated (any Actor)?, _ body: AsyncBody) async rethrows {
  defer { swiftmark_leave() }
  while case var left = swiftmark_next_batch(), left > 0 {
    repeat {
      try await body()
      left = swiftmark_hide(left &- 1)
    } while left > 0
  }
}

@_alwaysEmitIntoClient
func repeatInBatches<Parameter>(
  on actor: isolated (any Actor)?, _ parameter: Parameter, _ body: AsyncBodyOf<Parameter>
) async rethrows {
  defer { swiftmark_leave() }
  while case var left = swiftmark_next_batch(), left > 0 {
    repeat {
      try await body(parameter)
      left = swiftmark_hide(left &- 1)
    } while left > 0
  }
}

@_alwaysEmitIntoClient
func repeatBetween(
  on actor: isolated (any Actor)?, _ setUp: () async throws -> Void,
  _ tearDown: () async throws -> Void, _ body: AsyncBody
) async rethrows {
  swiftmark_pause()
  defer {
    swiftmark_leave()
    swiftmark_resume()
  }
  while case let size = swiftmark_next_batch(), size > 0 {
    for _ in 0..<size {
      swiftmark_begin_phase(Int(SWIFTMARK_SET_UP))
      try await setUp()
      swiftmark_begin_phase(Int(SWIFTMARK_BODY))
      do {
        swiftmark_resume()
        defer { swiftmark_pause() }
        try await body()
      }
      swiftmark_begin_phase(Int(SWIFTMARK_TEAR_DOWN))
      try await tearDown()
    }
  }
}

@_alwaysEmitIntoClient
func repeatWithStates<State: ~Copyable>(
  on actor: isolated (any Actor)?, _ setUp: () async throws -> State,
  _ tearDown: ((inout State) async throws -> Void)?, _ body: AsyncBodyWith<State>
) async rethrows {
  var states = States<State>()
  defer { states.close() }
  while case var left = swiftmark_next_batch(), left > 0 {
    while left > 0 {
      for _ in 0..<states.beginSetUp(atMost: left) { states.append(try await setUp()) }
      var (state, uses) = states.beginUse()
      left &-= uses
      if uses > 0 {
        swiftmark_resume()
        defer { swiftmark_pause() }
        repeat {
          try await body(&state.pointee)
          state += 1
          uses = swiftmark_hide(uses &- 1)
        } while uses > 0
      }
      for index in 0..<states.beginTearDown() { try await tearDown?(&states.first[index]) }
      states.release()
    }
  }
}
