// A second reference to an object is retained at -Onone, and costs nothing at -O.

import Swiftmark

final class Dog {
  var age = 3
}

@inline(never) func ageThroughOne(_ dog: Dog) -> Int {
  dog.age &+ dog.age
}

@inline(never) func ageThroughTwo(_ dog: Dog) -> Int {
  let same = dog
  return dog.age &+ same.age
}

let dog = opaque(Dog())

benchmark("one") { precondition(ageThroughOne(dog) == opaque(6)) }
benchmark("two") { precondition(ageThroughTwo(dog) == opaque(6)) }
