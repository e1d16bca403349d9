// Passing a number as an NSNumber, or an array as an NSArray, allocates and costs time.

import Foundation
import Swiftmark

let numbers = opaque(Array(1000..<1100))

benchmark("int") { precondition(opaque(opaque(1234)) == 1234) }
benchmark("nsnumber") { precondition(opaque(NSNumber(value: opaque(1234))).intValue == 1234) }
benchmark("array") { precondition(opaque(opaque(numbers))[99] == 1099) }
benchmark("nsarray") { precondition(opaque(opaque(numbers) as NSArray)[99] as? Int == 1099) }
