// `unowned` references.

import Swiftmark

final class Owner {}

final class Dog {
  unowned let owner: Owner
  init(owner: Owner) { self.owner = owner }
}

let owner = opaque(Owner())
precondition(opaque(Dog(owner: owner)).owner === owner)
