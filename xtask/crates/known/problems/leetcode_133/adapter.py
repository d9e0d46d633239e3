class Node:
    def __init__(self, val: int = 0, neighbors: Optional[List["Node"]] = None) -> None:
        self.val = val
        self.neighbors = [] if neighbors is None else neighbors


class Adapter:
    def cloneGraph(self, adjList: List[List[int]]) -> List[List[int]]:
        """The neighbours of each node of the copy, in the order of the nodes' values."""
        nodes = [Node(index + 1) for index in range(len(adjList))]
        for node, values in zip(nodes, adjList):
            node.neighbors = [nodes[value - 1] for value in values]
        answer = Solution().cloneGraph(nodes[0] if nodes else None)
        if answer is None:
            return []

        originals = {id(node) for node in nodes}
        copies: Dict[int, Node] = {}
        waiting = [answer]
        while waiting:
            node = waiting.pop()
            if not isinstance(getattr(node, "neighbors", None), list):
                reject("the copy has something that is not a node with a list of neighbours")
            if id(node) in originals:
                reject(f"node {node.val} is the original, not a copy")
            if node.val not in copies:
                copies[node.val] = node
                waiting.extend(node.neighbors)
            elif copies[node.val] is not node:
                reject(f"node {node.val} was copied twice")
        if answer.val != 1:
            reject(f"it returned node {answer.val}, not node 1")
        return [[other.val for other in copies[value].neighbors] for value in sorted(copies)]
