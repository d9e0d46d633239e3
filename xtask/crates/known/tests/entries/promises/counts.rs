//! Promises about the size of the answer, and of what is computed on the way to it.

use super::{Numbers, fits};

/// The number of ways to make each sum up to `amount`.
fn ways(coins: &[usize], amount: usize) -> Numbers {
    let mut ways = vec![0_i64; amount + 1];
    ways[0] = 1;
    for &coin in coins {
        for sum in coin..=amount {
            ways[sum] = ways[sum].saturating_add(ways[sum - coin]);
        }
    }
    ways
}

pub fn leetcode_39((candidates, target): (Vec<usize>, usize)) -> bool {
    ways(&candidates, target)[target] < 150
}

pub fn leetcode_518((amount, coins): (usize, Vec<usize>)) -> bool {
    ways(&coins, amount).into_iter().all(fits)
}

pub fn leetcode_50((x, n): (f64, i32)) -> bool {
    (x != 0.0 || n > 0) && x.powf(n.into()).abs() <= 1e4
}

fn has_few_paths(grid: &[Numbers]) -> bool {
    let mut paths = vec![vec![0_i64; grid[0].len() + 1]; grid.len() + 1];
    paths[0][1] = 1;
    for (row, cells) in grid.iter().enumerate() {
        for (column, &cell) in cells.iter().enumerate() {
            if cell == 0 {
                let sum = paths[row][column + 1].saturating_add(paths[row + 1][column]);
                paths[row + 1][column + 1] = sum;
            }
        }
    }
    paths.iter().flatten().all(|&count| count <= 2_000_000_000)
}

pub fn leetcode_62((m, n): (usize, usize)) -> bool {
    has_few_paths(&vec![vec![0; n]; m])
}

pub fn leetcode_63((grid,): (Vec<Numbers>,)) -> bool {
    let turned: Vec<Numbers> =
        grid.iter().rev().map(|row| row.iter().rev().copied().collect()).collect();
    has_few_paths(&grid) && has_few_paths(&turned)
}

pub fn leetcode_91((s,): (String,)) -> bool {
    (0..s.len()).all(|start| {
        let mut decodings = vec![1_i64];
        for end in start + 1..=s.len() {
            let mut count = 0_i64;
            for length in 1..=2.min(end - start) {
                let code = &s[end - length..end];
                if !code.starts_with('0') && code.parse::<u8>().unwrap() <= 26 {
                    count = count.saturating_add(decodings[end - start - length]);
                }
            }
            decodings.push(count);
        }
        decodings.into_iter().all(fits)
    })
}

pub fn leetcode_115((s, t): (String, String)) -> bool {
    let stays_in_range = |s: Vec<u8>, t: Vec<u8>| {
        let mut counts = vec![0_i64; t.len() + 1];
        counts[0] = 1;
        for letter in s.into_iter().filter(|letter| t.contains(letter)) {
            for index in (0..t.len()).rev().filter(|&index| t[index] == letter) {
                counts[index + 1] = counts[index + 1].saturating_add(counts[index]);
            }
        }
        counts.into_iter().all(fits)
    };
    stays_in_range(s.bytes().rev().collect(), t.bytes().rev().collect())
        && stays_in_range(s.into_bytes(), t.into_bytes())
}

fn has_small_product(nums: &[i64]) -> bool {
    let factors = nums.iter().filter(|&&number| number != 0);
    fits(factors.fold(1, |product, factor| factor.abs().saturating_mul(product)))
}

pub fn leetcode_152((nums,): (Numbers,)) -> bool {
    nums.split(|&number| number == 0).all(has_small_product)
}

pub fn leetcode_238((nums,): (Numbers,)) -> bool {
    has_small_product(&nums)
}
