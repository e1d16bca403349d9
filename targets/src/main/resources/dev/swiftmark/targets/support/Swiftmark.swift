import SwiftmarkBarriers

// Everything is emitted into the client, so that the loop is optimized with the block and no
// library is linked.

/// Measures the cost of one call of `body`. Code outside the block is set-up, and is not measured.
@_alwaysEmitIntoClient @inline(__always) @_disfavoredOverload
public func benchmark(_ name: String, _ body: () throws -> Void) rethrows {
  if name.withCString({ swiftmark_enter($0) }) != 0 { try repeatInBatches(body) }
}

#if hasFeature(Embedded)
  /// For a literal name, which then costs an image none of the code that a `String` needs.
  @_alwaysEmitIntoClient @inline(__always)
  public func benchmark(_ name: StaticString, _ body: () throws -> Void) rethrows {
    if swiftmark_enter(name.utf8Start) != 0 { try repeatInBatches(body) }
  }
#endif

@_alwaysEmitIntoClient @inline(__always)
func repeatInBatches(_ body: () throws -> Void) rethrows {
  while case var left = swiftmark_next_batch(), left > 0 {
    repeat {
      try body()
      left = swiftmark_hide(left &- 1)
    } while left > 0
  }
}

#if !hasFeature(Embedded)
  /// Measures the cost of one call of an asynchronous `body`.
  @_alwaysEmitIntoClient @_disfavoredOverload
  public func benchmark(
    _ name: String, isolation: isolated (any Actor)? = #isolation, _ body: () async throws -> Void
  ) async rethrows {
    guard name.withCString({ swiftmark_enter($0) }) != 0 else { return }
    while case let size = swiftmark_next_batch(), size > 0 {
      for _ in 0..<size { try await body() }
    }
  }
#endif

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
