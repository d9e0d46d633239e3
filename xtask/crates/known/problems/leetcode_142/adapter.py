class Adapter:
    def detectCycle(self, head: List[int], pos: int) -> str:
        """The last node points to the one at index `pos`, unless that is -1."""
        nodes = [ListNode(value) for value in head]
        targets = [*nodes[1:], nodes[pos] if pos >= 0 else None]
        for node, target in zip(nodes, targets):
            node.next = target
        found = Solution().detectCycle(nodes[0] if nodes else None)
        for node, value, target in zip(nodes, head, targets):
            if node.val != value or node.next is not target:
                reject("the list was changed")
        if found is None:
            return "no cycle"
        if found not in nodes:
            reject("the answer is no node of the list")
        return f"tail connects to node index {nodes.index(found)}"
