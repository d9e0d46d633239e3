// Wrong: never remembers a square, so the queue grows sixfold with each roll.

fn min_rolls(end_of: &[usize], goal: usize) -> i32 {
    let mut queue = std::collections::VecDeque::from([(1, 0)]);
    while let Some((square, rolls)) = queue.pop_front() {
        if square == goal {
            return rolls;
        }
        for landing in square + 1..=goal.min(square + 6) {
            queue.push_back((end_of[landing], rolls + 1));
        }
    }
    -1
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
