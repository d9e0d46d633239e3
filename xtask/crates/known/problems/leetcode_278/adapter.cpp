// Volatile, so that the compiler keeps every call of a slow search.
volatile int xtaskFirstBad;

[[gnu::noinline]] bool isBadVersion(int version) { return version >= xtaskFirstBad; }

class Adapter {
   public:
    int firstBadVersion(int n, int bad) {
        xtaskFirstBad = bad;
        return Solution().firstBadVersion(n);
    }
};
