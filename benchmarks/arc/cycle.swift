// Two objects that hold each other strongly are never freed.

final class Partner {
  var other: Partner?
}

@inline(never) func marry() -> Partner {
  let (first, second) = (Partner(), Partner())
  (first.other, second.other) = (second, first)
  return first
}

for _ in 0..<1000 {
  let partner = marry()
  precondition(partner.other?.other === partner)
}
