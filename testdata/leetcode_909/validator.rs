#[path = "../common/snakes/mod.rs"]
mod snakes;

fn main() -> std::process::ExitCode {
    snakes::on_stdin(|input| snakes::read::grid(input).map(drop))
}
