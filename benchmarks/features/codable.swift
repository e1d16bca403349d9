// Synthesized Codable, with no need of Foundation.

import Swiftmark

struct Order: Codable {
  var id = 7

  static var firstKey: String? { CodingKeys(stringValue: opaque("id"))?.stringValue }
}

func requireCodable(_ value: some Codable) { blackHole(value) }

requireCodable(Order())
precondition(Order.firstKey == "id")
