// Synthesized Codable adds kilobytes to a program for each type, even if nothing is encoded.

import Swiftmark

struct Order: Codable {
  var id = 7, quantity = 3, cents = 250
  var paid = true
}

let order = opaque(Order())
precondition(order.paid && order.quantity * order.cents == 750)
