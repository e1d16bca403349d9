// No compiler at hand has boxes, untyped errors or weak references in Embedded Swift. This program
// defines functions with the names and signatures that the newer runtimes give them, over real objects.
import Swiftmark

public typealias Raw = UnsafeMutableRawPointer

// Only with 64 bits is there room for a count of weak references.
let oneWeak = Int(truncatingIfNeeded: 1 << 32 as Int64)
let type = opaque(Raw.allocate(byteCount: 16, alignment: 16))

func references(_ object: Raw) -> UnsafeMutablePointer<Int> { object.assumingMemoryBound(to: Int.self) + 1 }

func newObject() -> (Raw, Raw) {
  let object = Raw.allocate(byteCount: 64, alignment: 16)
  object.storeBytes(of: type, as: Raw.self)
  references(object).pointee = 1
  return (object, object + 32)
}

func drop(_ object: Raw) {
  references(object).pointee -= 1
  if references(object).pointee == 0 {
    references(object).pointee = .max
    object.deallocate()
  }
}

@_silgen_name("swift_allocBox") @inline(never) @_optimize(none)
public func allocBox(_ type: Raw) -> (Raw, Raw) { newObject() }

@_silgen_name("swift_makeBoxUnique") @inline(never) @_optimize(none)
public func makeBoxUnique(_ buffer: UnsafeMutablePointer<Raw>, _ type: Raw, _ mask: Int) -> (Raw, Raw) {
  if references(buffer.pointee).pointee > 1 {
    drop(buffer.pointee)
    buffer.pointee = allocBox(type).0
  }
  return (buffer.pointee, buffer.pointee + mask + 1)
}

@_silgen_name("swift_allocError") @inline(never) @_optimize(none)
public func allocError(_ type: Raw, _ conformance: Raw, _ value: Raw, _ takes: Bool) -> (Raw, Raw) {
  precondition(takes)
  return newObject()
}

@_cdecl("swift_releaseBox") public func releaseBox(_ box: Raw) { drop(box) }
@_cdecl("swift_errorRelease") public func errorRelease(_ error: Raw) { drop(error) }

@_cdecl("swift_errorRetain") public func errorRetain(_ error: Raw) -> Raw {
  references(error).pointee += 1
  return error
}

@_cdecl("swift_weakLoadStrong") public func weakLoadStrong(_ slot: UnsafeMutablePointer<Raw?>) -> Raw? {
  slot.pointee.map(errorRetain)
}

benchmark("box") {
  let (first, value) = allocBox(type)
  precondition(value == first + 32)
  retain_error(first)
  var second = first
  precondition(makeBoxUnique(&second, type, 31).1 == second + 32)
  precondition(makeBoxUnique(&second, type, 31).0 != first)
  release_box(first)
  release_box(second)
}
benchmark("error") {
  let error = allocError(type, type, type, true).0
  retain_error(error)
  release_error(error)
  release_error(error)
}
benchmark("leaked box") { blackHole(allocBox(type)) }

var watched: Raw? = allocBox(type).0
var nothing: Raw?
benchmark("weak") {
  references(watched!).pointee += oneWeak
  release_box(load_weak(&watched))
  precondition(load_weak(&nothing) == nil)
}
// A dead object stays allocated for a weak reference, with its size in the place of its type.
var husk: Raw?
benchmark("husk") {
  let object = allocBox(type).0
  references(object).pointee += oneWeak
  release_box(object)
  guard oneWeak != 0 else { return }
  references(object).pointee |= Int(truncatingIfNeeded: UInt32.max)
  object.storeBytes(of: 64 &* oneWeak | 15, as: Int.self)
  husk?.deallocate()
  husk = object
}
