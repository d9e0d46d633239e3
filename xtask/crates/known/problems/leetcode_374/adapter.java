class GuessGame {
    static volatile int xtaskPicked;

    int guess(int num) {
        return Integer.compare(xtaskPicked, num);
    }
}

class Adapter {
    public int guessNumber(int n, int pick) {
        GuessGame.xtaskPicked = pick;
        return new Solution().guessNumber(n);
    }
}
