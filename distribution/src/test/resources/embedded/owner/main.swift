import Lib

for _ in 0..<5 { leakACycle() }
precondition(made == 10 && address != 0)
