// Wrong: fills in distances in one pass, as if a snake never helped.

fn min_rolls(end_of: &[usize], goal: usize) -> i32 {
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

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut end_of: Vec<usize> = (0..=100).collect();
    for jump in numbers[2..].chunks(2) {
        end_of[jump[0]] = jump[1];
    }
    println!("{}", min_rolls(&end_of, 100));
}
