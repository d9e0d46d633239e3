use crate::Rng;

fn list(rng: &mut Rng, size: usize, item: impl Fn(&mut Rng) -> String) -> String {
    let items: Vec<_> = (0..rng.int(1..=size)).map(|_| item(rng)).collect();
    format!("[{}]", items.join(","))
}
