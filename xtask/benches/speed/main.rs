//! Every speed figure in the docs, each against a peer or a baseline in the same run.
//! `cargo bench -p xtask` runs all; `cargo bench -p xtask -- search stress` runs those parts.

mod constraints;
mod function;
mod judge;
mod languages;
mod log;
mod search;
mod stress;
mod support;

fn main() {
    let parts: [(&str, fn()); 8] = [
        ("search", search::run),
        ("judge", judge::run),
        ("stress", stress::run),
        ("constraints", constraints::run),
        ("function", function::run),
        ("languages", languages::run),
        ("log", log::run),
        ("cold", judge::cold_start),
    ];
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, run) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n== {name}");
            run();
        }
    }
}
