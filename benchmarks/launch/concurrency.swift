// One task costs launch time and size, because it brings in the concurrency runtime.

let greeting = await Task { "Hello, world" }.value
precondition(greeting.utf8.count == 12)
print(greeting)
