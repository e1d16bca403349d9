// A struct that conforms to nothing adds almost no code.

import Swiftmark

struct Order {
  var id = 7, quantity = 3, cents = 250
  var paid = true
}

let order = opaque(Order())
precondition(order.paid && order.quantity * order.cents == 750)
