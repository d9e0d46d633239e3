// The index-table approach: look each square's cell up in a table, and keep distances in a map.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

impl Solution {
    pub fn snakes_and_ladders(board: Vec<Vec<i32>>) -> i32 {
        let n = board.len();
        let mut cell_of = vec![(0, 0)];
        let mut rightward = true;
        for row in (0..n).rev() {
            for step in 0..n {
                cell_of.push((row, if rightward { step } else { n - 1 - step }));
            }
            rightward = !rightward;
        }

        let goal = n * n;
        let mut distance = HashMap::from([(1, 0)]);
        let mut queue = VecDeque::from([1]);
        while let Some(square) = queue.pop_front() {
            let rolls = distance[&square];
            if square == goal {
                return rolls;
            }
            for (landing, &(row, column)) in cell_of.iter().enumerate().skip(square + 1).take(6) {
                let end = usize::try_from(board[row][column]).unwrap_or(landing);
                if let Entry::Vacant(unseen) = distance.entry(end) {
                    unseen.insert(rolls + 1);
                    queue.push_back(end);
                }
            }
        }
        -1
    }
}
