class Adapter:
    def hasCycle(self, head: List[int], pos: int) -> bool:
        """The last node points to the one at index `pos`, unless that is -1."""
        nodes = [ListNode(value) for value in head]
        for node, after in zip(nodes, nodes[1:]):
            node.next = after
        if pos >= 0:
            nodes[-1].next = nodes[pos]
        answer: bool = Solution().hasCycle(nodes[0] if nodes else None)
        return answer
