// Importing Foundation costs launch time and size, however little of it is used.

import Foundation

precondition(Date(timeIntervalSince1970: 60).timeIntervalSince1970 == 60)
print(String(format: "Hello, %@", "world"))
