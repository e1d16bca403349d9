// A module that another compiler built imports by its .swiftinterface, and not by its .swiftmodule.
import Vendor

var checksum = Checksum()
for number in 1...3 { checksum.add(number) }
precondition(checksum.value == 1026)
