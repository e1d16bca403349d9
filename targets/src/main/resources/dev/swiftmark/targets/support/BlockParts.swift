import SwiftmarkBarriers

// What Swiftmark.swift and SwiftmarkAsync.swift share. Each of their modules has a copy.

#if hasFeature(Embedded)
  @usableFromInline typealias Describable = CustomStringConvertible
#else
  @usableFromInline typealias Describable = Any
#endif

@_alwaysEmitIntoClient @inline(__always)
func traits(cold: Bool) -> Int { cold ? Int(SWIFTMARK_COLD) : 0 }

@_alwaysEmitIntoClient @inline(__always)
func enter(_ name: String, suffixBytes: Int = 0, _ traits: Int) -> Bool {
  name.withCString { swiftmark_enter_block($0, suffixBytes, traits) } != 0
}

@_alwaysEmitIntoClient
func enter<Parameter: Describable>(_ name: String, _ parameter: Parameter, _ traits: Int) -> Bool {
  #if hasFeature(Embedded)
    let text = parameter.description
  #else
    // Describing any value fills the runtime's caches, which a cold block should find empty.
    let text = (parameter as? Int)?.description ?? String(describing: parameter)
  #endif
  return enter(name + "/" + text, suffixBytes: 1 + text.utf8.count, traits)
}

/// With no parameters there would be no block, and nobody would hear of it.
@_alwaysEmitIntoClient
func listed<Parameter>(_ parameters: some Sequence<Parameter>, of name: String) -> [Parameter] {
  let all = Array(parameters)
  if all.isEmpty { _ = enter(name, Int(SWIFTMARK_NO_PARAMETERS)) }
  return all
}

/// Returns a parameter that the optimizer cannot fold into the body.
@_alwaysEmitIntoClient @inline(__always)
func hidden<Parameter>(_ parameter: consuming Parameter) -> Parameter {
  withUnsafeMutablePointer(to: &parameter) { swiftmark_escape($0) }
  return parameter
}

/// The states that are prepared ahead of their use. The block is paused from `init` to `close`.
@usableFromInline @frozen
struct States<State: ~Copyable> {
  @usableFromInline var first: UnsafeMutablePointer<State>
  @usableFromInline var count: Int
  @usableFromInline var room: Int
  /// A set-up that returns nothing, or the same object each time, resets something that all calls
  /// share. It must then come directly before its call.
  @usableFromInline var isShared: Bool
}

extension States where State: ~Copyable {
  @_alwaysEmitIntoClient
  init() {
    swiftmark_pause()
    first = .allocate(capacity: 1)
    count = 0
    room = 1
    isShared = MemoryLayout<State>.size == 0
  }

  /// Returns how many states to append.
  @_alwaysEmitIntoClient
  mutating func beginSetUp(atMost left: Int) -> Int {
    let wanted = isShared ? 1 : min(left, swiftmark_states_ahead())
    if wanted > room {
      first.deallocate()
      first = .allocate(capacity: wanted)
      room = wanted
    }
    swiftmark_begin_phase(Int(SWIFTMARK_SET_UP))
    return wanted
  }

  @_alwaysEmitIntoClient
  mutating func append(_ state: consuming State) {
    (first + count).initialize(to: state)
    count += 1
  }

  /// Returns the states to use, which are none if they turn out to be one and the same.
  @_alwaysEmitIntoClient
  mutating func beginUse() -> (UnsafeMutablePointer<State>, Int) {
    swiftmark_escape(first)
    swiftmark_begin_phase(Int(SWIFTMARK_BODY))
    guard count > 1, bytes(at: 0).elementsEqual(bytes(at: 1)) else { return (first, count) }
    isShared = true
    return (first, 0)
  }

  @_alwaysEmitIntoClient
  func bytes(at index: Int) -> UnsafeRawBufferPointer {
    UnsafeRawBufferPointer(start: UnsafeRawPointer(first + index), count: MemoryLayout<State>.size)
  }

  /// Returns how many states there are.
  @_alwaysEmitIntoClient
  func beginTearDown() -> Int {
    swiftmark_begin_phase(Int(SWIFTMARK_TEAR_DOWN))
    return count
  }

  @_alwaysEmitIntoClient
  mutating func release() {
    first.deinitialize(count: count)
    count = 0
  }

  @_alwaysEmitIntoClient
  mutating func close() {
    swiftmark_leave()
    release()
    first.deallocate()
    swiftmark_resume()
  }
}
