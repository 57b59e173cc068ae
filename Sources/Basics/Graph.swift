/// A directed graph. Nothing here recurses, so a chain of any length fits the stack.
package struct Graph<Node: Hashable> {
  private let successors: [Node: [Node]]

  package init(_ successors: [Node: [Node]]) {
    self.successors = successors
  }

  /// The same graph without the edges that lie on a cycle.
  package var withoutCycles: [Node: [Node]] {
    let components = stronglyConnectedComponents
    var remaining: [Node: [Node]] = [:]
    for (node, targets) in successors {
      remaining[node] = targets.filter { target in components[target] != components[node] }
    }
    return remaining
  }

  /// Gives the nodes that can reach each other one of them as their name, by Kosaraju's algorithm.
  private var stronglyConnectedComponents: [Node: Node] {
    var predecessors: [Node: [Node]] = [:]
    for (node, targets) in successors {
      for target in targets {
        predecessors[target, default: []].append(node)
      }
    }

    var components: [Node: Node] = [:]
    for root in postorder.reversed() {
      var pending = [root]
      while let node = pending.popLast() {
        guard components[node] == nil else { continue }
        components[node] = root
        pending += predecessors[node] ?? []
      }
    }
    return components
  }

  /// The nodes in the order in which a depth-first search leaves them.
  private var postorder: [Node] {
    var visited: Set<Node> = []
    var order: [Node] = []
    var stack = successors.keys.map { node in (node: node, isLeaving: false) }
    while let (node, isLeaving) = stack.popLast() {
      if isLeaving {
        order.append(node)
      } else if visited.insert(node).inserted {
        stack.append((node, true))
        stack += successors[node, default: []].map { target in (target, false) }
      }
    }
    return order
  }
}
