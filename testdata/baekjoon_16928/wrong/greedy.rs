// Wrong: always takes the roll that ends furthest on.

fn min_rolls(end_of: &[usize], goal: usize) -> i32 {
    let (mut square, mut rolls) = (1, 0);
    while square < goal {
        let furthest = end_of[square + 1..].iter().take(6).copied().max().unwrap();
        if furthest <= square {
            return -1;
        }
        (square, rolls) = (furthest, rolls + 1);
    }
    rolls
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
