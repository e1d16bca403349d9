final class Reading {}
var last: Reading?

@inline(never) func sample() { last = Reading() }

@_cdecl("on_tick") public func onTick() { print("a handler that only the vector table names") }

precondition(strlen("four") == 4)
// The three terms come from a table, a constructor and assembly.
for _ in 0..<checksum(2) + calibration + hundred { sample() }
report(checksum(2))
