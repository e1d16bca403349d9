// Searching text as UTF-8 bytes allocates only its buffers, however many matches there are.

/// Horspool's algorithm.
struct Pattern {
  private let bytes: [UInt8]
  private var skips: [Int]

  init(_ text: String) {
    bytes = Array(text.utf8)
    skips = Array(repeating: bytes.count, count: 256)
    for (index, byte) in bytes.dropLast().enumerated() {
      skips[Int(byte)] = bytes.count - 1 - index
    }
  }

  func occurrences(in text: [UInt8]) -> Int {
    var (found, end) = (0, bytes.count)
    while end <= text.count {
      if text[end - bytes.count..<end].elementsEqual(bytes) { found += 1 }
      end += skips[Int(text[end - 1])]
    }
    return found
  }
}

func searchAndCheck() {
  let verse = "She sells sea shells on the sea shore, and the shells she sells are sea shells. "
  let verses = 4000
  var text: [UInt8] = []
  text.reserveCapacity(verses * verse.utf8.count)
  for _ in 0..<verses { text += verse.utf8 }

  precondition(Pattern("shells").occurrences(in: text) == 3 * verses)
  precondition(Pattern("sea shore").occurrences(in: text) == verses)
  precondition(Pattern("shells. She").occurrences(in: text) == verses - 1)
  precondition(Pattern("sea horse").occurrences(in: text) == 0)
}

searchAndCheck()
