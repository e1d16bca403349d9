// `as?` to a class only walks the superclasses, and is cheap.

import Swiftmark

protocol Pet: AnyObject {}
class Animal {}
class Dog: Animal, Pet {}
final class Puppy: Dog {}
final class Wolf: Animal {}

@inline(never) func matches(_ animal: Animal) -> Bool { (animal as? Dog) != nil }

let puppy = opaque(Puppy() as Animal)
let wolf = opaque(Wolf() as Animal)

benchmark("hit-and-miss") { precondition(matches(opaque(puppy)) && !matches(opaque(wolf))) }
