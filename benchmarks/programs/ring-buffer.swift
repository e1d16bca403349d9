// Firmware can pass bytes through a ring buffer on the stack, and never touch the heap.

struct RingBuffer {
  /// Its count is a power of two, so the two counters may wrap.
  let storage: UnsafeMutableBufferPointer<UInt8>
  var written: UInt = 0, read: UInt = 0

  private func slot(_ counter: UInt) -> Int { Int(counter & UInt(storage.count - 1)) }

  mutating func push(_ byte: UInt8) -> Bool {
    if written &- read == storage.count { return false }
    storage[slot(written)] = byte
    written &+= 1
    return true
  }

  mutating func pop() -> UInt8? {
    if written == read { return nil }
    defer { read &+= 1 }
    return storage[slot(read)]
  }
}

struct CRC32 {
  private var state = UInt32.max
  var value: UInt32 { ~state }

  mutating func add(_ byte: UInt8) {
    state ^= UInt32(byte)
    for _ in 0..<8 { state = state >> 1 ^ (state & 1 == 1 ? 0xEDB8_8320 : 0) }
  }
}

/// An interrupt fills the buffer in bursts, and the main loop drains it in smaller ones.
func checksum(ofReceived total: Int, through ring: inout RingBuffer) -> UInt32 {
  var crc = CRC32()
  var (sent, received) = (0, 0)
  while received < total {
    for _ in 0..<48 where sent < total && ring.push(UInt8(sent % 251)) { sent += 1 }
    for _ in 0..<31 {
      guard let byte = ring.pop() else { break }
      crc.add(byte)
      received += 1
    }
  }
  return crc.value
}

withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 64) { storage in
  storage.initialize(repeating: 0)
  var ring = RingBuffer(storage: storage)
  precondition(checksum(ofReceived: 100_000, through: &ring) == 0xB353_B8FA)
}
