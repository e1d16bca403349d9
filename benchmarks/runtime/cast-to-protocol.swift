// `as?` to a protocol looks up a conformance, and costs more than `as?` to a class.

import Swiftmark

protocol Pet: AnyObject {}
class Animal {}
class Dog: Animal, Pet {}
final class Puppy: Dog {}
final class Wolf: Animal {}

@inline(never) func matches(_ animal: Animal) -> Bool { (animal as? any Pet) != nil }

let puppy = opaque(Puppy() as Animal)
let wolf = opaque(Wolf() as Animal)

benchmark("hit-and-miss") { precondition(matches(opaque(puppy)) && !matches(opaque(wolf))) }
