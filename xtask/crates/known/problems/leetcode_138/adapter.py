class Node:
    def __init__(
        self, x: int, next: Optional["Node"] = None, random: Optional["Node"] = None
    ) -> None:
        self.val = int(x)
        self.next = next
        self.random = random


class Adapter:
    def copyRandomList(self, head: List[List[Optional[int]]]) -> List[List[Optional[int]]]:
        """A node is written as its value, and the index that its random pointer leads to."""
        nodes = [Node(value or 0) for value, _ in head]
        for node, after, (_, target) in zip(nodes, [*nodes[1:], None], head):
            node.next = after
            node.random = None if target is None else nodes[target]
        first = nodes[0] if nodes else None

        copies = self._walk(Solution().copyRandomList(first))
        if not set(copies).isdisjoint(nodes):
            reject("the copy has a node of the original list")
        if self._write(self._walk(first), "the original list") != head:
            reject("the original list was changed")
        return self._write(copies, "the copy")

    def _walk(self, node: Optional[Node]) -> Dict[Node, int]:
        indices: Dict[Node, int] = {}
        while node is not None:
            if not hasattr(node, "random"):
                reject("a list has something that is not a node")
            if node in indices:
                reject("a list never ends: its next pointers form a cycle")
            indices[node] = len(indices)
            node = node.next
        return indices

    def _write(self, indices: Dict[Node, int], name: str) -> List[List[Optional[int]]]:
        pairs: List[List[Optional[int]]] = []
        for node in indices:
            if node.random is not None and node.random not in indices:
                reject(f"a random pointer of {name} leads out of it")
            pairs.append([node.val, None if node.random is None else indices[node.random]])
        return pairs
