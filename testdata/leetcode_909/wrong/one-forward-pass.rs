// Wrong: fills in distances in one pass, as if a snake never helped.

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

        let mut rolls = vec![i32::MAX; goal + 1];
        rolls[1] = 0;
        for square in 1..goal {
            for landing in square + 1..=goal.min(square + 6) {
                let end = end_of[landing];
                rolls[end] = rolls[end].min(rolls[square].saturating_add(1));
            }
        }
        if rolls[goal] == i32::MAX { -1 } else { rolls[goal] }
    }
}
