// Reading through an unowned reference costs more than through a strong one.

import Swiftmark

final class Owner {
  var age = 40
}

final class Dog {
  unowned var owner: Owner
  init(owner: Owner) { self.owner = owner }
}

@inline(never) func ownersAge(_ dog: Dog) -> Int { dog.owner.age }

let owner = opaque(Owner())
let dog = opaque(Dog(owner: owner))

benchmark("read") {
  blackHole(dog)
  precondition(ownersAge(dog) == 40)
}
