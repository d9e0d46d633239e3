// No queue and no visited set: relax every roll until no distance changes.

fn min_rolls(input: &str) -> u32 {
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut end_of: Vec<usize> = (0..=100).collect();
    for jump in numbers[2..].chunks(2) {
        end_of[jump[0]] = jump[1];
    }

    let mut rolls = [u32::MAX; 101];
    rolls[1] = 0;
    loop {
        let before = rolls;
        for square in 1..100 {
            for &end in end_of.iter().skip(square + 1).take(6) {
                rolls[end] = rolls[end].min(rolls[square].saturating_add(1));
            }
        }
        if rolls == before {
            return rolls[100];
        }
    }
}

fn main() {
    println!("{}", min_rolls(&std::io::read_to_string(std::io::stdin()).unwrap()));
}
