// Generic sorting is only fast once it is optimized: -Onone is several times slower than -O.

struct Parcel: Comparable {
  let weight: Int, id: Int

  static func < (a: Parcel, b: Parcel) -> Bool { (a.weight, a.id) < (b.weight, b.id) }
}

func heapSort<Element: Comparable>(_ items: inout [Element]) {
  func sink(_ start: Int, before end: Int) {
    var parent = start
    while case var child = 2 * parent + 1, child < end {
      if child + 1 < end, items[child] < items[child + 1] { child += 1 }
      if items[child] <= items[parent] { return }
      items.swapAt(parent, child)
      parent = child
    }
  }
  for start in (0..<items.count / 2).reversed() { sink(start, before: items.count) }
  for end in items.indices.dropFirst().reversed() {
    items.swapAt(0, end)
    sink(0, before: end)
  }
}

func sortAndCheck() {
  var random: UInt32 = 1
  var parcels = (0..<10_000).map { id in
    random = random &* 1_664_525 &+ 1_013_904_223
    return Parcel(weight: Int(random >> 20), id: id)
  }
  let byLibrary = parcels.sorted()
  heapSort(&parcels)
  precondition(parcels == byLibrary && zip(parcels, parcels.dropFirst()).allSatisfy(<))
}

sortAndCheck()
