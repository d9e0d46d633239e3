// Volatile, so that the compiler keeps every call of a slow search.
volatile int xtaskPicked;

[[gnu::noinline]] int guess(int num) { return (xtaskPicked > num) - (xtaskPicked < num); }

class Adapter {
   public:
    int guessNumber(int n, int pick) {
        xtaskPicked = pick;
        return Solution().guessNumber(n);
    }
};
