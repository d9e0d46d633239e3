//! Promises about order, repeats and uniqueness.

use std::collections::HashMap;

use super::Numbers;

/// How often each number occurs, from the most often.
fn frequencies(nums: &[i64]) -> Vec<usize> {
    let mut sorted = nums.to_vec();
    sorted.sort();
    let mut counts: Vec<usize> = sorted.chunk_by(i64::eq).map(<[i64]>::len).collect();
    counts.sort_by(|a, b| b.cmp(a));
    counts
}

pub fn leetcode_1((nums, target): (Numbers, i64)) -> bool {
    let mut earlier = HashMap::new();
    let mut pairs = 0;
    for number in nums {
        pairs += earlier.get(&(target - number)).unwrap_or(&0);
        *earlier.entry(number).or_insert(0) += 1;
    }
    pairs == 1
}

pub use leetcode_1 as leetcode_167;

pub fn leetcode_33((nums, _): (Numbers, i64)) -> bool {
    leetcode_153((nums,))
}

pub fn leetcode_153((nums,): (Numbers,)) -> bool {
    (0..nums.len()).filter(|&index| nums[index] >= nums[(index + 1) % nums.len()]).count() == 1
}

pub fn leetcode_45((nums,): (Vec<usize>,)) -> bool {
    let mut goal = nums.len() - 1;
    for (index, jump) in nums.into_iter().enumerate().rev() {
        if index + jump >= goal {
            goal = index;
        }
    }
    goal == 0
}

pub fn leetcode_57((intervals, _): (Vec<Numbers>, Numbers)) -> bool {
    intervals.windows(2).all(|pair| pair[0][1] < pair[1][0])
}

pub fn leetcode_74((matrix, _): (Vec<Numbers>, i64)) -> bool {
    matrix.windows(2).all(|rows| rows[0].last() < rows[1].first())
}

pub fn leetcode_76((s, t): (String, String)) -> bool {
    let s = s.as_bytes();
    let mut lacking = [0; 128];
    for letter in t.bytes() {
        lacking[usize::from(letter)] += 1;
    }
    let (mut start, mut missing, mut widths) = (0, t.len(), Vec::new());
    for (end, &letter) in s.iter().enumerate() {
        missing -= usize::from(lacking[usize::from(letter)] > 0);
        lacking[usize::from(letter)] -= 1;
        while missing == 0 {
            widths.push(end - start);
            lacking[usize::from(s[start])] += 1;
            missing += usize::from(lacking[usize::from(s[start])] > 0);
            start += 1;
        }
    }
    widths.sort();
    widths.len() < 2 || widths[0] < widths[1]
}

pub fn leetcode_88((nums1, m, _, _): (Numbers, usize, Numbers, usize)) -> bool {
    nums1[..m].is_sorted() && nums1[m..].iter().all(|&value| value == 0)
}

pub fn leetcode_134((gas, cost): (Numbers, Numbers)) -> bool {
    // The tank's level over two rounds. A start works if no later level is below its own.
    let mut levels = vec![0];
    for station in (0..gas.len()).chain(0..gas.len()) {
        levels.push(levels[levels.len() - 1] + gas[station] - cost[station]);
    }
    let (mut lowest_later, mut starts) = (i64::MAX, 0);
    for (station, &level) in levels.iter().enumerate().rev() {
        starts += usize::from(station < gas.len() && level <= lowest_later);
        lowest_later = lowest_later.min(level);
    }
    starts <= 1
}

fn has_one_single(nums: &[i64], copies: usize) -> bool {
    let mut counts = frequencies(nums);
    counts.pop() == Some(1) && counts.iter().all(|&count| count == copies)
}

pub fn leetcode_136((nums,): (Numbers,)) -> bool {
    has_one_single(&nums, 2)
}

pub fn leetcode_137((nums,): (Numbers,)) -> bool {
    has_one_single(&nums, 3)
}

pub fn leetcode_162((nums,): (Numbers,)) -> bool {
    nums.windows(2).all(|pair| pair[0] != pair[1])
}

pub fn leetcode_169((nums,): (Numbers,)) -> bool {
    2 * frequencies(&nums)[0] > nums.len()
}

pub fn leetcode_287((nums,): (Numbers,)) -> bool {
    frequencies(&nums).iter().filter(|&&count| count > 1).count() == 1
}

pub fn leetcode_347((nums, k): (Numbers, usize)) -> bool {
    let counts = frequencies(&nums);
    counts.get(k - 1) != counts.get(k)
}

pub fn leetcode_973((points, k): (Vec<[i64; 2]>, usize)) -> bool {
    let mut distances: Numbers = points.iter().map(|[x, y]| x * x + y * y).collect();
    distances.sort();
    distances.get(k - 1) != distances.get(k)
}

pub fn leetcode_909((board,): (Vec<Numbers>,)) -> bool {
    let last = board.len() - 1;
    let goal_column = if board.len() % 2 == 0 { 0 } else { last };
    board[last][0] == -1 && board[0][goal_column] == -1
}

/// The generator's own promise: one cell takes part in every clash.
pub fn leetcode_36((board,): (Vec<Vec<char>>,)) -> bool {
    let digit = |cell: usize| board[cell / 9][cell % 9];
    let mut suspects: Vec<usize> = (0..81).collect();
    for a in (0..81).filter(|&cell| digit(cell) != '.') {
        for b in (0..a).filter(|&cell| digit(cell) == digit(a)) {
            if a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3) {
                suspects.retain(|&cell| cell == a || cell == b);
            }
        }
    }
    !suspects.is_empty()
}

pub fn leetcode_240((matrix, _): (Vec<Numbers>, i64)) -> bool {
    (0..matrix[0].len()).all(|column| matrix.iter().is_sorted_by_key(|row| row[column]))
}

pub fn leetcode_605((bed, _): (Numbers, i64)) -> bool {
    !bed.windows(2).any(|pair| pair == [1, 1])
}
