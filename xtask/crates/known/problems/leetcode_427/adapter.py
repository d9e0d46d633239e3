class Node:
    def __init__(
        self,
        val: bool = False,
        isLeaf: bool = False,
        topLeft: Optional["Node"] = None,
        topRight: Optional["Node"] = None,
        bottomLeft: Optional["Node"] = None,
        bottomRight: Optional["Node"] = None,
    ) -> None:
        self.val = val
        self.isLeaf = isLeaf
        self.topLeft = topLeft
        self.topRight = topRight
        self.bottomLeft = bottomLeft
        self.bottomRight = bottomRight


class Adapter:
    def construct(self, grid: List[List[int]]) -> List[Optional[List[int]]]:
        """The tree in level order, with each node as [isLeaf, val]."""
        # No tree of this grid takes so many items, so a cycle cannot go on for ever.
        too_many = 8 * len(grid) ** 2
        queue: List[Optional[Node]] = [Solution().construct(grid)]
        items: List[Optional[List[int]]] = []
        for node in queue:
            if len(queue) > too_many:
                reject("the tree has more nodes than the grid can need")
            if node is None:
                items.append(None)
                continue
            if not hasattr(node, "isLeaf"):
                reject("the tree has something that is not a node")
            items.append([1 if node.isLeaf else 0, 1 if node.val else 0])
            queue.extend([node.topLeft, node.topRight, node.bottomLeft, node.bottomRight])
        while items and items[-1] is None:
            items.pop()
        return items
