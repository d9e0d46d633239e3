#[path = "../common/snakes/mod.rs"]
mod snakes;

fn main() -> std::process::ExitCode {
    snakes::explain(snakes::read::grid)
}
