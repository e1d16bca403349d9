// Static linking makes a small program start sooner, and makes it far larger.

print("Hello, world")
