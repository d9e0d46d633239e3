class VersionControl {
    static volatile int xtaskFirstBad;

    boolean isBadVersion(int version) {
        return version >= xtaskFirstBad;
    }
}

class Adapter {
    public int firstBadVersion(int n, int bad) {
        VersionControl.xtaskFirstBad = bad;
        return new Solution().firstBadVersion(n);
    }
}
