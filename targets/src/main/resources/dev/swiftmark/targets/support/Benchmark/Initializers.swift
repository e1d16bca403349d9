// A body may throw, may be asynchronous, and may take what its set-up returns. Each combination
// is an overload of its own, so that a suite's closures resolve as they do in package-benchmark.
extension Benchmark {
  @discardableResult
  public convenience init?(
    _ name: String, configuration: Configuration = Benchmark.defaultConfiguration,
    closure: @escaping BenchmarkClosure, setup: BenchmarkSetupHook? = nil,
    teardown: BenchmarkTeardownHook? = nil
  ) {
    self.init(name, configuration, .synchronous(closure), setup, teardown)
  }

  @discardableResult
  public convenience init?(
    _ name: String, configuration: Configuration = Benchmark.defaultConfiguration,
    closure: @escaping BenchmarkThrowingClosure, setup: BenchmarkSetupHook? = nil,
    teardown: BenchmarkTeardownHook? = nil
  ) {
    self.init(name, configuration, .synchronous(closure), setup, teardown)
  }

  @discardableResult
  public convenience init?(
    _ name: String, configuration: Configuration = Benchmark.defaultConfiguration,
    closure: @escaping BenchmarkAsyncClosure, setup: BenchmarkSetupHook? = nil,
    teardown: BenchmarkTeardownHook? = nil
  ) {
    self.init(name, configuration, .asynchronous(closure), setup, teardown)
  }

  @discardableResult
  public convenience init?(
    _ name: String, configuration: Configuration = Benchmark.defaultConfiguration,
    closure: @escaping BenchmarkAsyncThrowingClosure, setup: BenchmarkSetupHook? = nil,
    teardown: BenchmarkTeardownHook? = nil
  ) {
    self.init(name, configuration, .asynchronous(closure), setup, teardown)
  }

  @discardableResult
  public convenience init?<State>(
    _ name: String, configuration: Configuration = Benchmark.defaultConfiguration,
    closure: @escaping (_ benchmark: Benchmark, State) -> Void,
    setup: @escaping () async throws -> State, teardown: BenchmarkTeardownHook? = nil
  ) {
    let body = Self.body(after: setup, isSynchronous: true) { state in
      .synchronous { closure($0, state) }
    }
    self.init(name, configuration, body, nil, teardown)
  }

  @discardableResult
  public convenience init?<State>(
    _ name: String, configuration: Configuration = Benchmark.defaultConfiguration,
    closure: @escaping (_ benchmark: Benchmark, State) throws -> Void,
    setup: @escaping () async throws -> State, teardown: BenchmarkTeardownHook? = nil
  ) {
    let body = Self.body(after: setup, isSynchronous: true) { state in
      .synchronous { try closure($0, state) }
    }
    self.init(name, configuration, body, nil, teardown)
  }

  @discardableResult
  public convenience init?<State>(
    _ name: String, configuration: Configuration = Benchmark.defaultConfiguration,
    closure: @escaping (_ benchmark: Benchmark, State) async -> Void,
    setup: @escaping () async throws -> State, teardown: BenchmarkTeardownHook? = nil
  ) {
    let body = Self.body(after: setup, isSynchronous: false) { state in
      .asynchronous { await closure($0, state) }
    }
    self.init(name, configuration, body, nil, teardown)
  }

  @discardableResult
  public convenience init?<State>(
    _ name: String, configuration: Configuration = Benchmark.defaultConfiguration,
    closure: @escaping (_ benchmark: Benchmark, State) async throws -> Void,
    setup: @escaping () async throws -> State, teardown: BenchmarkTeardownHook? = nil
  ) {
    let body = Self.body(after: setup, isSynchronous: false) { state in
      .asynchronous { try await closure($0, state) }
    }
    self.init(name, configuration, body, nil, teardown)
  }

  private static func body<State>(
    after setup: @escaping () async throws -> State, isSynchronous: Bool,
    _ make: @escaping (State) -> Body
  ) -> Body {
    .afterSetUp(isSynchronous: isSynchronous) { benchmark in
      let state = try await setup()
      benchmark.setupState = state
      return make(state)
    }
  }
}
