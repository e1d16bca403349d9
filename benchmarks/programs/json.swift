// A JSON parser that builds a tree of enums frees all of it.

enum JSON {
  case null
  case bool(Bool)
  case number(Int)
  case string([UInt8])
  case array([JSON])
  case object([(key: [UInt8], value: JSON)])

  subscript(key: String) -> JSON? {
    guard case .object(let members) = self else { return nil }
    return members.first { $0.key.elementsEqual(key.utf8) }?.value
  }
}

/// Reads JSON whose numbers are integers, and whose escapes are \", \\ and \/.
struct Parser {
  struct Malformed: Error {}

  let bytes: [UInt8]
  var position = 0

  mutating func value() throws(Malformed) -> JSON {
    if take("null") { return .null }
    if take("true") { return .bool(true) }
    if take("false") { return .bool(false) }
    if take("\"") { return .string(try restOfString()) }
    if take("[") { return .array(try restOfArray()) }
    if take("{") { return .object(try restOfObject()) }
    return .number(take("-") ? -(try digits()) : try digits())
  }

  private mutating func restOfArray() throws(Malformed) -> [JSON] {
    var items: [JSON] = []
    if take("]") { return items }
    repeat { items.append(try value()) } while take(",")
    try expect("]")
    return items
  }

  private mutating func restOfObject() throws(Malformed) -> [(key: [UInt8], value: JSON)] {
    var members: [(key: [UInt8], value: JSON)] = []
    if take("}") { return members }
    repeat {
      try expect("\"")
      let key = try restOfString()
      try expect(":")
      members.append((key, try value()))
    } while take(",")
    try expect("}")
    return members
  }

  private mutating func restOfString() throws(Malformed) -> [UInt8] {
    var text: [UInt8] = []
    while case let byte = try next(), byte != UInt8(ascii: "\"") {
      text.append(byte == UInt8(ascii: "\\") ? try next() : byte)
    }
    return text
  }

  private mutating func digits() throws(Malformed) -> Int {
    let start = position
    var number = 0
    while position < bytes.count, case let digit = bytes[position] &- UInt8(ascii: "0"), digit < 10 {
      number = number * 10 + Int(digit)
      position += 1
    }
    if position == start { throw Malformed() }
    return number
  }

  private mutating func next() throws(Malformed) -> UInt8 {
    if position == bytes.count { throw Malformed() }
    position += 1
    return bytes[position - 1]
  }

  private mutating func expect(_ token: StaticString) throws(Malformed) {
    if !take(token) { throw Malformed() }
  }

  private mutating func take(_ token: StaticString) -> Bool {
    while position < bytes.count, bytes[position] <= UInt8(ascii: " ") { position += 1 }
    let wanted = UnsafeBufferPointer(start: token.utf8Start, count: token.utf8CodeUnitCount)
    guard bytes[position...].starts(with: wanted) else { return false }
    position += wanted.count
    return true
  }
}

func parse(_ bytes: [UInt8]) -> JSON? {
  var parser = Parser(bytes: bytes)
  return try? parser.value()
}

func document(orders: Int) -> [UInt8] {
  var bytes = Array("[".utf8)
  for id in 1...orders {
    bytes += #"{"id": \#(id), "item": "6\" nail", "tags": [-1, null, {}], "paid": "#.utf8
    bytes += (id.isMultiple(of: 2) ? "true}" : "false}").utf8
    bytes += (id < orders ? ",\n" : "]").utf8
  }
  return bytes
}

func sumOfPaidIds(_ json: JSON?) -> Int {
  guard case .array(let orders) = json else { return 0 }
  return orders.reduce(0) { sum, order in
    guard case .bool(true) = order["paid"], case .number(let id) = order["id"] else { return sum }
    return sum + id
  }
}

precondition(sumOfPaidIds(parse(document(orders: 500))) == 250 * 251)
precondition(parse(Array("[1, 2".utf8)) == nil)
