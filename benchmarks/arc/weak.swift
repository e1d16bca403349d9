// Reading through a weak reference costs more than through an unowned one.

import Swiftmark

final class Owner {
  var age = 40
}

final class Dog {
  weak var owner: Owner?
  init(owner: Owner) { self.owner = owner }
}

@inline(never) func ownersAge(_ dog: Dog) -> Int { dog.owner!.age }

let owner = opaque(Owner())
let dog = opaque(Dog(owner: owner))

benchmark("read") {
  blackHole(dog)
  precondition(ownersAge(dog) == 40)
}
