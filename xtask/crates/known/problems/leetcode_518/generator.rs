// Distinct coins with which the ways to make the amount, or any less, fit in 32 bits.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let (amount, count) = (rng.int(0..=2 * size), rng.int(1..=1 + size / 10));
    let highest = *rng.pick(&[5, size + 1, 5000]);
    input(rng, amount, count, highest)
}

pub fn largest(rng: &mut Rng) -> String {
    let highest = *rng.pick(&[5000, 5000, 20]);
    input(rng, 5000, 300, highest)
}

fn input(rng: &mut Rng, amount: usize, count: usize, highest: usize) -> String {
    let mut coins = Vec::new();
    let mut ways = vec![0_i64; amount + 1];
    ways[0] = 1;
    // A coin that is repeated or gives too many ways is skipped, so the loop has extra attempts.
    for _ in 0..5 * count {
        if coins.len() == count {
            break;
        }
        let coin = rng.int(1..=highest);
        let mut with_coin = ways.clone();
        for sum in coin..=amount {
            with_coin[sum] += with_coin[sum - coin];
        }
        if !coins.contains(&coin) && with_coin.iter().all(|&ways| ways <= i64::from(i32::MAX)) {
            coins.push(coin);
            ways = with_coin;
        }
    }
    format!("{amount}\n{coins:?}")
}
