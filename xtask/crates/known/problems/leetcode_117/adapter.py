class Node:
    def __init__(
        self,
        val: int = 0,
        left: Optional["Node"] = None,
        right: Optional["Node"] = None,
        next: Optional["Node"] = None,
    ) -> None:
        self.val = val
        self.left = left
        self.right = right
        self.next = next


class Adapter:
    def connect(self, root: Optional[TreeNode]) -> List[Optional[int]]:
        """The values level by level, with None where the site writes #."""
        answer = Solution().connect(self._convert(root))
        values: List[Optional[int]] = []
        seen: Set[int] = set()
        level = [] if answer is None else [answer]
        while level:
            for node, neighbour in zip(level, [*level[1:], None]):
                if not hasattr(node, "next") or id(node) in seen:
                    reject("what it returned is not a tree of nodes")
                if node.next is not neighbour:
                    reject(f"the next pointer of node {node.val} is wrong")
                seen.add(id(node))
                values.append(node.val)
            values.append(None)
            level = [child for node in level for child in (node.left, node.right) if child]
        return values

    def _convert(self, tree: Optional[TreeNode]) -> Optional[Node]:
        if tree is None:
            return None
        return Node(tree.val, self._convert(tree.left), self._convert(tree.right))
