// LeetCode 909, Snakes and Ladders: https://leetcode.com/problems/snakes-and-ladders/
//
// Flatten the board, then search breadth-first, one level a roll. A level is a set of bits,
// so shifting it by 1 to 6 rolls the die from all of its squares at once.
// Time O(n² + rolls · n²/64), space O(n²).

#[cfg(feature = "local")]
pub struct Solution;

/// Enough 64-bit words for the 400 squares of the largest board and a roll past them.
const WORDS: usize = 7;

/// Square `s`, counted from 0, is bit `s % 64` of word `s / 64`.
type Squares = [u64; WORDS];

impl Solution {
    pub fn snakes_and_ladders(board: Vec<Vec<i32>>) -> i32 {
        let n = board.len();
        let goal = n * n - 1;

        let mut cells = [-1; WORDS * 64];
        for (row, flat) in board.iter().rev().zip(cells.chunks_mut(n)) {
            flat.copy_from_slice(row);
        }
        for leftward in cells[..n * n].chunks_mut(n).skip(1).step_by(2) {
            leftward.reverse();
        }

        let mut level: Squares = [0; WORDS];
        level[0] = 1;
        // Where the die has landed. The end of a jump is not marked: landing there is
        // a different move, since it takes any jump that starts there.
        let mut landed: Squares = [0; WORDS];
        let mut rolls = 0;
        while level != [0; WORDS] {
            rolls += 1;
            let mut next: Squares = [0; WORDS];
            let mut carry = 0;
            for word in 0..=goal / 64 {
                let reach = roll(level[word]) | carry;
                carry = reach >> 64;
                let mut fresh = reach as u64 & !landed[word];
                landed[word] |= fresh;
                while fresh != 0 {
                    let square = word * 64 + fresh.trailing_zeros() as usize;
                    fresh &= fresh - 1;
                    let end = match cells[square] {
                        -1 => square,
                        destination => destination as usize - 1,
                    };
                    if end == goal {
                        return rolls;
                    }
                    next[end / 64] |= 1 << (end % 64);
                }
            }
            level = next;
        }
        -1
    }
}

/// Every square 1 to 6 past one of `squares`. The high half spills into the next word.
fn roll(squares: u64) -> u128 {
    (1..=6).fold(0, |reach, pips| reach | u128::from(squares) << pips)
}
