_picked = 0


def guess(num: int) -> int:
    return (_picked > num) - (_picked < num)


class Adapter:
    def guessNumber(self, n: int, pick: int) -> int:
        global _picked
        _picked = pick
        answer: int = Solution().guessNumber(n)
        return answer
