// A registry that forward-declares its features with @_silgen_name is only linked again after an edit to one.

@_silgen_name("register_feature___Feature__") func register__Feature__(in registry: inout [Int])

var registry: [Int] = []
register__Feature__(in: &registry)
precondition(registry == Array(1...8))
