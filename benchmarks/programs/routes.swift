// A program that is built on the library's generic collections is smaller at -Osize than at -O.

struct Square: Hashable {
  let x: Int, y: Int

  var neighbours: [Square] {
    [Square(x: x + 1, y: y), Square(x: x - 1, y: y), Square(x: x, y: y + 1), Square(x: x, y: y - 1)]
  }
}

struct Maze {
  let side: Int
  private var walls: Set<Square> = []

  /// Every other row is a wall, with its one gap at alternate ends.
  init(side: Int) {
    self.side = side
    for y in stride(from: 1, to: side, by: 2) {
      let gap = y % 4 == 1 ? side - 1 : 0
      for x in 0..<side where x != gap { walls.insert(Square(x: x, y: y)) }
    }
  }

  func isOpen(_ square: Square) -> Bool {
    (0..<side).contains(square.x) && (0..<side).contains(square.y) && !walls.contains(square)
  }

  /// Breadth first.
  func distances(from start: Square) -> [Square: Int] {
    var distances = [start: 0]
    var frontier = [start]
    var steps = 0
    while !frontier.isEmpty {
      steps += 1
      let reached = frontier.flatMap { $0.neighbours }.filter(isOpen)
      frontier = []
      for square in reached where distances[square] == nil {
        distances[square] = steps
        frontier.append(square)
      }
    }
    return distances
  }
}

// The route runs along all 51 open rows, and down the whole side.
let distance = Maze(side: 101).distances(from: Square(x: 0, y: 0))[Square(x: 100, y: 100)]
precondition(distance == 51 * 100 + 100)
