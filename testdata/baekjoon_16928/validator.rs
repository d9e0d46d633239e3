// The statement leaves open whether a jump may end on another's start, so that is allowed.

#[path = "../common/snakes/mod.rs"]
mod snakes;

fn main() -> std::process::ExitCode {
    snakes::on_stdin(|input| match snakes::read::pairs(input)?.play() {
        snakes::Game::Won(_) => Ok(()),
        snakes::Game::Stuck(_) => Err("square 100 must be reachable".into()),
    })
}
