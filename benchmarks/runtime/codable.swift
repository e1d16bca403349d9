// Writing JSON through synthesized Codable costs more than writing the same bytes by hand.

import Foundation
import Swiftmark

struct Order: Codable {
  var cents = 250, id = 7
  var paid = true

  var json: Data { Data(#"{"cents":\#(cents),"id":\#(id),"paid":\#(paid)}"#.utf8) }
}

let expected = Data(#"{"cents":250,"id":7,"paid":true}"#.utf8)
let encoder = JSONEncoder()
encoder.outputFormatting = .sortedKeys

benchmark("by-hand") { precondition(opaque(Order()).json == expected) }
try benchmark("synthesized") {
  let json = try encoder.encode(opaque(Order()))
  precondition(json == expected)
}
