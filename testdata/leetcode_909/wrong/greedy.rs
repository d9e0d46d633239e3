// Wrong: always takes the roll that ends furthest on.

impl Solution {
    pub fn snakes_and_ladders(board: Vec<Vec<i32>>) -> i32 {
        let n = board.len();
        let goal = n * n;
        let mut end_of = vec![0];
        for index in 0..goal {
            let (rank, step) = (index / n, index % n);
            let column = if rank % 2 == 0 { step } else { n - 1 - step };
            end_of.push(usize::try_from(board[n - 1 - rank][column]).unwrap_or(index + 1));
        }

        let (mut square, mut rolls) = (1, 0);
        while square < goal {
            let furthest = end_of[square + 1..].iter().take(6).copied().max().unwrap();
            if furthest <= square {
                return -1;
            }
            (square, rolls) = (furthest, rolls + 1);
        }
        rolls
    }
}
