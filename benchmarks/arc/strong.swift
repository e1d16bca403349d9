// A strong reference is the cheapest to read through.

import Swiftmark

final class Owner {
  var age = 40
}

final class Dog {
  var owner: Owner
  init(owner: Owner) { self.owner = owner }
}

@inline(never) func ownersAge(_ dog: Dog) -> Int { dog.owner.age }

let owner = opaque(Owner())
let dog = opaque(Dog(owner: owner))

benchmark("read") {
  blackHole(dog)
  precondition(ownersAge(dog) == 40)
}
