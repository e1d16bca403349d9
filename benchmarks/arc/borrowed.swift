// A borrowed parameter that is stored must be retained.

final class Dog {
  let age: Int
  init(age: Int) { self.age = age }
}

final class Kennel {
  var dogs: [Dog] = []

  @inline(never) func register(_ dog: borrowing Dog) {
    dogs.append(copy dog)
  }
}

let kennel = Kennel()
for age in 0..<1000 { kennel.register(Dog(age: age)) }
precondition(kennel.dogs.count == 1000 && kennel.dogs[999].age == 999)
