_first_bad = 0


def isBadVersion(version: int) -> bool:
    return version >= _first_bad


class Adapter:
    def firstBadVersion(self, n: int, bad: int) -> int:
        global _first_bad
        _first_bad = bad
        answer: int = Solution().firstBadVersion(n)
        return answer
