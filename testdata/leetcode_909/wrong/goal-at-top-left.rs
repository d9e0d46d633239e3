// Wrong: takes the top-left cell for the goal, which it is only when the side is even.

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
        let top_left = if n % 2 == 0 { goal } else { goal - n + 1 };

        let mut visited = vec![false; goal + 1];
        visited[1] = true;
        let mut queue = std::collections::VecDeque::from([(1, 0)]);
        while let Some((square, rolls)) = queue.pop_front() {
            if square == top_left {
                return rolls;
            }
            for landing in square + 1..=goal.min(square + 6) {
                let end = end_of[landing];
                if !visited[end] {
                    visited[end] = true;
                    queue.push_back((end, rolls + 1));
                }
            }
        }
        -1
    }
}
