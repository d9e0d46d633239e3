//! Where inputs come from.

use std::sync::Arc;

use anyhow::{Context, anyhow};
use xtask_constraints::{Generator, MAX_SMALL_SIZE};
use xtask_judge::Judge;
use xtask_language::{Interface, Profile, Program};
use xtask_model::cause::Cause;
use xtask_model::text;
use xtask_model::text::wording::{shown, tool};
use xtask_process::Launcher;
use xtask_runtime::{Generated, GeneratorRequest, LargestRequest, Rng};

use crate::hints::Hints;
use crate::programs::generator_programs;
use crate::served::Served;
use crate::{Origin, Remark, Sketch, given, near};

/// What a generator needs to make one input.
#[derive(Clone, Copy)]
pub struct Seed {
    pub size: usize,
    pub seed: u64,
}

impl Seed {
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

/// One input to make.
#[derive(Clone)]
pub enum Plan {
    /// From the generator programs, or else from `constraints.txt`.
    Small(Seed),
    /// A small step from `parent`, or a plain small input if no step is legal.
    Near { parent: Arc<str>, seed: Seed },
    /// From `largest` in `generator.rs`.
    LargestByProgram(u64),
    /// From `constraints.txt`, at a size above the small ones.
    Large(Seed),
    /// An input that is there already.
    Given { text: Arc<str>, origin: Origin },
}

/// Who made an input, which decides how far it is trusted.
#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    /// It is legal as far as the file goes.
    Constraints,
    /// It is legal, and a helper that disagrees is an error to mend.
    OwnProgram,
    /// It is legal if the validator agrees. The user cannot mend these programs.
    TestcaseAc,
}

pub struct Input {
    pub text: String,
    /// For a large one from `constraints.txt`.
    pub sketch: Option<Sketch>,
}

impl From<String> for Input {
    fn from(text: String) -> Self {
        Self { text, sketch: None }
    }
}

#[derive(Clone)]
pub struct Inputs<'a> {
    pub constraints: Option<&'a Generator>,
    /// Why `constraints.txt` cannot be used, if there are programs to do without it.
    pub(crate) constraints_fault: Option<&'a Cause>,
    /// One `generator.rs`, or programs that get a seed as their argument and take turns.
    programs: Vec<Served<'a>>,
    are_from_testcase_ac: bool,
    pub(crate) hints: Arc<Hints>,
}

impl<'a> Inputs<'a> {
    /// A shell `command` takes the place of the problem's generator programs.
    pub fn open(
        judge: &'a Judge,
        launcher: &mut Launcher,
        command: Option<&str>,
        constraints: &'a Result<Option<Generator>, Cause>,
        remarks: &mut Vec<Remark>,
    ) -> Result<Self, Cause> {
        let programs = match command {
            Some(command) => {
                let line = format!("{} \"$1\"", command.trim_end());
                vec![Program::command(&line, Interface::Seeded).with_args(["sh"])]
            }
            None => generator_programs(judge, remarks)?,
        };
        let (constraints, constraints_fault) = match constraints {
            Ok(generator) => (generator.as_ref(), None),
            Err(cause) if programs.is_empty() && !given::exist(&judge.problem) => {
                return Err(cause.clone());
            }
            Err(cause) => (None, Some(cause)),
        };
        let are_from_testcase_ac = programs.iter().any(|program| {
            let recipe = program.recipe.as_ref();
            recipe.is_some_and(|recipe| judge.problem.root.is_from_testcase_ac(&recipe.source.path))
        });
        let serve =
            |program| Served::new(judge, launcher, program, Profile::Judge, judge.helper_limits());
        Ok(Self {
            constraints,
            constraints_fault,
            programs: programs.into_iter().map(serve).collect(),
            are_from_testcase_ac,
            hints: Arc::default(),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.constraints.is_none() && self.programs.is_empty()
    }

    /// For a problem that has no way to make an input.
    pub fn lacking(judge: &Judge) -> Cause {
        let new = format!("{} new {}", tool(), judge.problem.name);
        let folder = shown(&judge.problem.folder());
        Cause::Setup(format!(
            "{folder} has nothing to make inputs from. Copy the statement and run `{new} --paste`, \
             or start on one by hand with `{new} --helper constraints` or `{new} --helper generator`"
        ))
    }

    /// `constraints.txt`, if it makes the small inputs.
    pub fn small_constraints(&self) -> Option<&'a Generator> {
        if self.programs.is_empty() { self.constraints } else { None }
    }

    pub fn has_largest_program(&self) -> bool {
        self.programs.iter().any(|served| xtask_judge::gives_largest(&served.program))
    }

    fn has_driver(&self) -> bool {
        self.programs.iter().any(|served| matches!(served.program.interface, Interface::Generator))
    }

    pub(crate) fn author(&self, plan: &Plan) -> Author {
        match plan {
            Plan::Small(_) | Plan::LargestByProgram(_) if self.are_from_testcase_ac => {
                Author::TestcaseAc
            }
            Plan::Small(_) | Plan::LargestByProgram(_) if !self.programs.is_empty() => {
                Author::OwnProgram
            }
            Plan::Given { origin: Origin::TestcaseAc(_), .. } => Author::TestcaseAc,
            Plan::Given { origin: Origin::Generator(_) | Origin::Case(_), .. } => {
                Author::OwnProgram
            }
            _ => Author::Constraints,
        }
    }

    pub(crate) fn origin(&self, plan: &Plan) -> Origin {
        let turn = match plan {
            Plan::Given { origin, .. } => return origin.clone(),
            Plan::Small(seed) if !self.programs.is_empty() => seed.turn(self.programs.len()),
            Plan::LargestByProgram(_) => 0,
            _ => return Origin::Constraints,
        };
        let label = self.programs[turn].program.label();
        if self.are_from_testcase_ac { Origin::TestcaseAc(label) } else { Origin::Generator(label) }
    }

    pub fn make(&mut self, launcher: &mut Launcher, plan: &Plan) -> Result<Input, Cause> {
        let request = match plan {
            Plan::Given { text, .. } => return Ok(text.to_string().into()),
            Plan::Small(seed) if !self.programs.is_empty() && !self.has_driver() => {
                return Ok(self.print_seeded(launcher, *seed)?.into());
            }
            Plan::Small(seed) => seed.request(false),
            Plan::Near { parent, seed } => match self.neighbour(parent, seed.seed) {
                Some(text) => return Ok(text.into()),
                None => seed.request(false),
            },
            Plan::Large(seed) => return self.make_large(*seed),
            Plan::LargestByProgram(seed) => {
                let request = LargestRequest { seed: *seed }.to_bytes();
                return Ok(self.ask_driver(launcher, &request)?.input.into());
            }
        };
        Ok(self.draw(launcher, self.author(plan), &request)?.input.into())
    }

    pub(crate) fn make_all(
        &mut self,
        launcher: &mut Launcher,
        plans: &[Plan],
    ) -> Vec<Result<Input, Cause>> {
        match self.batch(launcher, plans) {
            Some(texts) => texts.into_iter().map(|text| Ok(text.into())).collect(),
            None => plans.iter().map(|plan| self.make(launcher, plan)).collect(),
        }
    }

    fn print_seeded(&mut self, launcher: &mut Launcher, seed: Seed) -> Result<String, Cause> {
        let turn = seed.turn(self.programs.len());
        let served = &mut self.programs[turn];
        let printed = served.consult(launcher, seed.argument().as_bytes())?;
        Ok(as_input(&printed)
            .with_context(|| format!("the output of {}", served.program.label()))?)
    }

    fn make_large(&self, Seed { size, seed }: Seed) -> Result<Input, Cause> {
        let generator = self.constraints.context("there is no constraints.txt")?;
        let input = generator.input(&mut Rng::from_seed(seed), size).context("constraints.txt")?;
        let sketch = Sketch {
            sizes: input.sizes,
            shape: Some(Generator::shape_of(seed)),
            is_scaled_down: input.is_scaled_down,
            unreached: input.unreached,
        };
        Ok(Input { text: input.text, sketch: Some(sketch) })
    }

    pub(crate) fn neighbour(&self, parent: &str, seed: u64) -> Option<String> {
        near::neighbour(self.constraints?, parent, &self.hints.literals, &mut Rng::from_seed(seed))
    }

    /// An input with the draws that made it.
    pub(crate) fn draw(
        &mut self,
        launcher: &mut Launcher,
        author: Author,
        request: &GeneratorRequest,
    ) -> Result<Generated, Cause> {
        if let (Author::Constraints, Some(generator)) = (author, self.constraints) {
            return draw_from_constraints(generator, request);
        }
        self.ask_driver(launcher, &request.to_bytes())
    }

    fn ask_driver(&mut self, launcher: &mut Launcher, request: &[u8]) -> Result<Generated, Cause> {
        if !self.has_driver() {
            return Err(anyhow!("a generator that takes a seed has no draws").into());
        }
        let reply = self.programs[0].consult(launcher, request)?;
        let generated =
            Generated::from_bytes(&reply).context("generator.rs gave a broken reply")?;
        Ok(Generated { input: text::normalize(generated.input), ..generated })
    }

    /// Many small inputs from one request to each program, or `None` if that cannot be done.
    fn batch(&mut self, launcher: &Launcher, plans: &[Plan]) -> Option<Vec<String>> {
        if plans.len() < 2
            || self.programs.is_empty()
            || !self.programs.iter().all(Served::has_worker)
        {
            return None;
        }
        let mut seeds = Vec::new();
        for plan in plans {
            let Plan::Small(seed) = plan else { return None };
            seeds.push(*seed);
        }
        if !self.has_driver() {
            return seeded_batch(&mut self.programs, launcher, &seeds);
        }
        let requests: Vec<_> = seeds.iter().map(|seed| seed.request(false).to_bytes()).collect();
        let input_in = |reply: &Vec<u8>| Some(text::normalize(Generated::from_bytes(reply)?.input));
        self.programs[0].ask_all(launcher, &requests)?.iter().map(input_in).collect()
    }
}

fn draw_from_constraints(
    generator: &Generator,
    request: &GeneratorRequest,
) -> Result<Generated, Cause> {
    let (mut rng, size) = match request {
        GeneratorRequest::Random { size, seed, .. } => (Rng::from_seed(*seed), *size),
        GeneratorRequest::Replay { size, draws } => (Rng::replay(draws.clone()).trusting(), *size),
    };
    let input = generator.input(&mut rng, size).context("constraints.txt")?.text;
    let is_wanted = !matches!(request, GeneratorRequest::Random { record: false, .. });
    Ok(Generated { draws: if is_wanted { rng.into_draws() } else { Vec::new() }, input })
}

/// What a generator printed, as an `.in` file would hold it.
pub(crate) fn as_input(printed: &[u8]) -> anyhow::Result<String> {
    text::take(printed, text::MAX_FILE).map(text::normalize)
}

/// Asks each program once, for all of its turns.
fn seeded_batch(
    programs: &mut [Served],
    launcher: &Launcher,
    seeds: &[Seed],
) -> Option<Vec<String>> {
    let count = programs.len();
    let mut printed = Vec::new();
    for (turn, program) in programs.iter_mut().enumerate() {
        let own = seeds.iter().filter(|seed| seed.turn(count) == turn);
        let arguments: Vec<_> = own.map(|seed| seed.argument()).collect();
        printed.push(program.ask_all(launcher, &arguments)?.into_iter());
    }
    let input = |seed: &Seed| as_input(&printed[seed.turn(count)].next()?).ok();
    seeds.iter().map(input).collect()
}
