// A call between JavaScript and Wasm costs more than a call within Swift, in either direction.

@_extern(wasm, module: "host", name: "mix")
@_extern(c)
func mixInJavaScript(_ state: Int32, _ value: Int32) -> Int32

@_expose(wasm, "mix")
@_cdecl("mix")
@inline(never)
public func mix(_ state: Int32, _ value: Int32) -> Int32 { state &* 31 &+ value }

@_expose(wasm, "mixAll")
@_cdecl("mixAll")
public func mixAll(_ count: Int32) -> Int32 { (0..<count).reduce(0, mix) }

@_expose(wasm, "mixAllInJavaScript")
@_cdecl("mixAllInJavaScript")
public func mixAllInJavaScript(_ count: Int32) -> Int32 {
  (0..<count).reduce(0) { mixInJavaScript($0, $1) }
}
