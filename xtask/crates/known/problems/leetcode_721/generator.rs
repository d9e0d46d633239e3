// Accounts of a few people, some of whom have the same name. Each address belongs to one person.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let (people, addresses) = (rng.int(1..=3), rng.int(1..=2 + size / 4));
    let mut accounts = Vec::new();
    for _ in 0..rng.int(1..=2 + size / 5) {
        let person = rng.int(1..=people);
        let numbers = (0..rng.int(1..=3)).map(|_| rng.int(1..=addresses));
        accounts.push(account(person, numbers));
    }
    format!("{accounts:?}")
}

/// Each account shares an address with the next one, or none does.
pub fn largest(rng: &mut Rng) -> String {
    let stride = *rng.pick(&[8, 9]);
    let numbers = |at: usize| at * stride..at * stride + 9;
    let mut accounts: Vec<_> = (0..1000).map(|at| account(1, numbers(at))).collect();
    if rng.chance(0.5) {
        rng.shuffle(&mut accounts);
    }
    format!("{accounts:?}")
}

fn account(person: usize, numbers: impl Iterator<Item = usize>) -> Vec<String> {
    let name = ["Bo", "Ann"][person % 2];
    let mut account = vec![name.to_owned()];
    account.extend(numbers.map(|number| format!("{name}{number}@p{person}.co")));
    account
}
