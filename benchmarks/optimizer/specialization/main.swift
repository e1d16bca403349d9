// Specializing a generic function for its types makes it faster than one body for all types.
import Swiftmark

#if OFF && hasFeature(Embedded)
  #error("Embedded Swift specializes every generic function.")
#endif

#if OFF
  @_semantics("optimize.sil.specialize.generic.never")
#endif
@inline(never)
func total<Number: AdditiveArithmetic>(of numbers: [Number]) -> Number {
  var sum = Number.zero
  for number in numbers { sum += number }
  return sum
}

let numbers = opaque(Array(0..<100))

benchmark("sum") { precondition(total(of: numbers) == 4950) }
