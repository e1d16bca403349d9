// Each dynamic library adds to launch time, and linking statically or merging the libraries wins it back.
import Part__Part__

var parts = 0
var total = 0
parts += 1; total += makePart__Part__().weight()
precondition(total == parts * (parts + 1) / 2)
