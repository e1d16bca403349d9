// `weak` references.

import Swiftmark

final class Owner {}

final class Dog {
  weak var owner: Owner?
}

@inline(never) func abandonedDog() -> Dog {
  let (dog, owner) = (opaque(Dog()), opaque(Owner()))
  dog.owner = owner
  withExtendedLifetime(owner) { precondition(dog.owner === owner) }
  return dog
}

precondition(abandonedDog().owner == nil)
