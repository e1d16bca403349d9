// A call from Java through JNI, as an Android app makes it, costs more than a call within Swift.

@inline(never)
func mix(_ state: Int32, _ value: Int32) -> Int32 { state &* 31 &+ value }

@_cdecl("Java_Host_mix")
public func mix(jni: OpaquePointer, type: OpaquePointer, state: Int32, value: Int32) -> Int32 {
  state &* 31 &+ value
}

@_cdecl("Java_Host_mixAll")
public func mixAll(jni: OpaquePointer, type: OpaquePointer, count: Int32) -> Int32 {
  (0..<count).reduce(0, mix)
}
