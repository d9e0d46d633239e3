pub fn generate(rng: &mut Rng, size: usize) -> String {
    let length = rng.int(1..=size as i32);
    input(rng, length)
}

pub fn largest(rng: &mut Rng) -> String {
    input(rng, 5000)
}

fn rotated(rng: &mut Rng, length: i32) -> Vec<i32> {
    let mut value = *rng.pick(&[-length, -LIMIT, LIMIT - 2 * (length - 1)]);
    let mut nums = Vec::new();
    for _ in 0..length {
        nums.push(value);
        value += rng.int(1..=2);
    }
    nums.rotate_left(rng.int(0..=length as usize - 1));
    nums
}
