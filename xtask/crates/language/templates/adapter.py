# The cases call `Adapter`, which calls the solution. This file is never copied to the judge.
# The solution sees the names that are declared here, but for those that start with `_`.


class Node:
    def __init__(self, val: int = 0, next: "Node | None" = None) -> None:
        self.val = val
        self.next = next


class Adapter:
    # One public method, which takes what a case holds and returns what is expected.
    def call(self, values: list[int]) -> list[int]:
        head = None
        for value in reversed(values):
            head = Node(value, head)

        node = Solution().solve(head)

        answer: list[int] = []
        while node is not None:
            if len(answer) == len(values):
                reject("the answer has more nodes than the input")
            answer.append(node.val)
            node = node.next
        return answer
