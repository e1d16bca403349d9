// A registry that imports every feature is compiled again after an edit to any, and builds sooner from cached modules.
import Feature__Feature__

var registry: [Int] = []
register__Feature__(in: &registry)
precondition(registry == Array(1...8))
