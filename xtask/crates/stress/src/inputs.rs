//! Where inputs come from.

use anyhow::{Context, anyhow};
use xtask_constraints::{Generator, MAX_SMALL_SIZE};
use xtask_judge::Judge;
use xtask_language::{Interface, Profile, Program};
use xtask_model::cause::Cause;
use xtask_model::text;
use xtask_model::text::wording::tool;
use xtask_process::Launcher;
use xtask_runtime::{Generated, GeneratorRequest, Rng};

use super::served::Served;

/// One input to make.
#[derive(Clone, Copy)]
pub struct Plan {
    pub size: usize,
    pub seed: u64,
}

impl Plan {
    /// A case depends on nothing else, so any number of jobs agree. Sizes cycle, because some
    /// mistakes show only on a longer input.
    pub fn of_case(seed: u64, index: u64) -> Self {
        let first = Rng::from_seed(seed).int(0..=u64::MAX);
        let size = (index % MAX_SMALL_SIZE as u64) as usize + 1;
        Self { size, seed: Rng::from_seed(first ^ index).int(0..=u64::MAX) }
    }

    pub fn request(self, record: bool) -> GeneratorRequest {
        GeneratorRequest::Random { size: self.size, seed: self.seed, record }
    }

    /// Which of several programs makes it.
    fn turn(self, programs: usize) -> usize {
        (self.seed % programs as u64) as usize
    }

    /// The seed in 31 bits, which every language takes.
    fn argument(self) -> String {
        (if self.seed < 1 << 31 { self.seed } else { self.seed >> 33 }).to_string()
    }
}

#[derive(Clone)]
pub enum Inputs<'a> {
    Constraints(&'a Generator),
    /// A `generator.rs`.
    Driver(Box<Served<'a>>),
    /// Programs that get a seed as their argument. They take turns.
    Seeded(Vec<Served<'a>>),
}

impl<'a> Inputs<'a> {
    /// A shell command, or else the problem's generator programs. `None` if there is neither.
    pub fn of_programs(
        judge: &'a Judge,
        launcher: &mut Launcher,
        command: Option<&str>,
    ) -> Result<Option<Self>, Cause> {
        let programs = match command {
            Some(command) => {
                let command =
                    Program::command(&format!("{} \"$1\"", command.trim_end()), Interface::Seeded);
                vec![command.with_args(["sh"])]
            }
            None => judge.generators()?,
        };
        let serve =
            |program| Served::new(judge, launcher, program, Profile::Judge, judge.helper_limits());
        let mut programs: Vec<_> = programs.into_iter().map(serve).collect();
        Ok(match programs.first().map(|first| &first.program.interface) {
            Some(Interface::Generator) => Some(Self::Driver(programs.remove(0).into())),
            first => first.is_some().then_some(Self::Seeded(programs)),
        })
    }

    /// For a problem that has no way to make an input.
    pub fn lacking(judge: &Judge) -> Cause {
        let new = format!("{} new {}", tool(), judge.problem.name);
        Cause::Setup(format!(
            "there is nothing to make inputs from. Copy the statement and run `{new} --paste`, \
             or start on one by hand with `{new} --helper constraints` or `{new} --helper generator`"
        ))
    }

    /// Whether its inputs may break a promise, or be far too much for a brute force.
    pub fn is_from_constraints(&self) -> bool {
        matches!(self, Self::Constraints(_))
    }

    pub fn input(&mut self, launcher: &mut Launcher, plan: Plan) -> Result<String, Cause> {
        let Self::Seeded(programs) = self else {
            return Ok(self.draw(launcher, &plan.request(false))?.input);
        };
        let turn = plan.turn(programs.len());
        let printed = programs[turn].consult(launcher, plan.argument().as_bytes())?;
        let origin = || format!("the output of {}", programs[turn].program.label());
        Ok(as_input(&printed).with_context(origin)?)
    }

    /// An input with the draws that made it.
    pub fn draw(
        &mut self,
        launcher: &mut Launcher,
        request: &GeneratorRequest,
    ) -> Result<Generated, Cause> {
        match self {
            Self::Constraints(generator) => {
                let (mut rng, size) = match request {
                    GeneratorRequest::Random { size, seed, .. } => (Rng::from_seed(*seed), *size),
                    GeneratorRequest::Replay { size, draws } => {
                        (Rng::replay(draws.clone()).trusting(), *size)
                    }
                };
                let input = generator.input(&mut rng, size).context("constraints.txt")?.text;
                Ok(Generated { draws: rng.into_draws(), input })
            }
            Self::Driver(driver) => {
                let reply = driver.consult(launcher, &request.to_bytes())?;
                let generated =
                    Generated::from_bytes(&reply).context("generator.rs gave a broken reply")?;
                Ok(Generated { input: text::normalize(generated.input), ..generated })
            }
            Self::Seeded(_) => Err(anyhow!("a generator that takes a seed has no draws").into()),
        }
    }

    /// Many at once, or `None` if anything went amiss.
    pub fn batch(&mut self, launcher: &mut Launcher, plans: &[Plan]) -> Option<Vec<String>> {
        let driver = match self {
            Self::Driver(driver) => driver,
            Self::Seeded(programs) if programs.iter().all(Served::has_worker) => {
                return seeded_batch(programs, launcher, plans);
            }
            _ => return plans.iter().map(|&plan| self.input(launcher, plan).ok()).collect(),
        };
        let requests: Vec<_> = plans.iter().map(|plan| plan.request(false).to_bytes()).collect();
        let input_in = |reply: &Vec<u8>| Some(text::normalize(Generated::from_bytes(reply)?.input));
        driver.ask_all(launcher, &requests)?.iter().map(input_in).collect()
    }
}

/// What a generator printed, as an `.in` file would hold it.
fn as_input(printed: &[u8]) -> anyhow::Result<String> {
    text::take(printed, text::MAX_FILE).map(text::normalize)
}

/// Asks each program once, for all of its turns.
fn seeded_batch(
    programs: &mut [Served],
    launcher: &Launcher,
    plans: &[Plan],
) -> Option<Vec<String>> {
    let (count, mut printed) = (programs.len(), Vec::new());
    for (turn, program) in programs.iter_mut().enumerate() {
        let own = plans.iter().filter(|plan| plan.turn(count) == turn);
        printed.push(
            program
                .ask_all(launcher, &own.map(|plan| plan.argument()).collect::<Vec<_>>())?
                .into_iter(),
        );
    }
    let input = |plan: &Plan| as_input(&printed[plan.turn(count)].next()?).ok();
    plans.iter().map(input).collect()
}
