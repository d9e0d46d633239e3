class Adapter:
    def getIntersectionNode(
        self, intersectVal: int, listA: List[int], listB: List[int], skipA: int, skipB: int
    ) -> str:
        """The lists share their nodes from `skipA` and `skipB` on, unless `intersectVal` is 0."""
        a = [ListNode(value) for value in listA]
        b = [ListNode(value) for value in listB]
        if intersectVal:
            b[skipB:] = a[skipA:]
        links = [*zip(a, listA, [*a[1:], None]), *zip(b, listB, [*b[1:], None])]
        for node, _, target in links:
            node.next = target
        found = Solution().getIntersectionNode(a[0], b[0])
        if any(node.val != value or node.next is not target for node, value, target in links):
            reject("a list was changed")
        if found is None:
            return "No intersection"
        if not intersectVal or found is not a[skipA]:
            reject("the answer is not the first node that the lists share")
        return f"Intersected at '{intersectVal}'"
