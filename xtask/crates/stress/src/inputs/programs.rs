//! The inputs that generator programs make.

use std::sync::Arc;

use anyhow::Context;
use xtask_language::Interface;
use xtask_model::failure::Fault;
use xtask_model::text;
use xtask_process::Launcher;
use xtask_runtime::{Generated, GeneratorRequest, LargestRequest};

use super::input::{HowMade, Input, Origin, Provenance, Seed};
use super::source::{InputSource, Stage, Ticket};
use crate::schedule::Deadline;
use crate::worker::HelperProgram;

/// How many inputs `largest` in a `generator.rs` is asked for.
const LARGEST_INPUTS: u64 = 10;

/// A `generator.rs`, or a program that gets a seed as its argument.
#[derive(Clone)]
pub struct FromProgram<'a> {
    pub helper: HelperProgram<'a>,
    /// `Small`, or `Largest` for the `largest` of a `generator.rs`.
    pub stage: Stage,
    pub provenance: Arc<Provenance>,
    pub launcher: Launcher,
}

impl FromProgram<'_> {
    fn has_draws(&self) -> bool {
        matches!(self.helper.program.interface, Interface::Generator)
    }

    fn request(&self, Ticket { number, seed, .. }: Ticket) -> (Vec<u8>, HowMade) {
        if self.stage == Stage::Largest {
            let request = LargestRequest { seed: Seed::of_case(number, 0).seed };
            return (request.to_bytes(), HowMade::Once);
        }
        if self.has_draws() {
            return (seed.request(false).to_bytes(), HowMade::Drawn(seed));
        }
        // Every language takes a seed of 31 bits.
        let argument = if seed.seed < 1 << 31 { seed.seed } else { seed.seed >> 33 };
        (argument.to_string().into_bytes(), HowMade::Printed(seed.seed))
    }

    fn read(&self, reply: &[u8]) -> anyhow::Result<Generated> {
        if !self.has_draws() {
            let label = || format!("the output of {}", self.helper.program.label());
            return Ok(Generated {
                draws: Vec::new(),
                input: as_input(reply).with_context(label)?,
            });
        }
        let generated = Generated::from_bytes(reply).context("generator.rs gave a broken reply")?;
        Ok(Generated { input: text::normalize(generated.input), ..generated })
    }
}

impl InputSource for FromProgram<'_> {
    fn stage(&self) -> Stage {
        self.stage
    }

    fn count(&self) -> u64 {
        if self.stage == Stage::Largest { LARGEST_INPUTS } else { u64::MAX }
    }

    fn is_users(&self) -> bool {
        matches!(self.provenance.origin, Origin::Generator(_))
    }

    fn fork(&self, deadline: Deadline) -> Box<dyn InputSource + '_> {
        Box::new(Self { launcher: self.launcher.until(deadline.0), ..self.clone() })
    }

    fn make(&mut self, ticket: Ticket) -> Result<Input, Fault> {
        self.make_all(&[ticket]).remove(0)
    }

    fn make_all(&mut self, tickets: &[Ticket]) -> Vec<Result<Input, Fault>> {
        let (requests, ways): (Vec<_>, Vec<_>) =
            tickets.iter().map(|&ticket| self.request(ticket)).unzip();
        let replies = self.helper.consult(&mut self.launcher, &requests);
        let input = |(reply, how_made): (Result<Vec<u8>, Fault>, HowMade)| {
            Ok(Input::new(self.read(&reply?)?.input, &self.provenance, how_made))
        };
        replies.into_iter().zip(ways).map(input).collect()
    }

    fn draw(&mut self, request: &GeneratorRequest) -> Option<Generated> {
        let reply = self.helper.consult(&mut self.launcher, &[request.to_bytes()]).remove(0);
        self.read(&reply.ok()?).ok()
    }
}

/// What a generator printed, as an `.in` file would hold it.
pub fn as_input(printed: &[u8]) -> anyhow::Result<String> {
    text::take(printed, text::MAX_FILE).map(text::normalize)
}
