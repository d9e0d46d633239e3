//! Explains a failure by running it again in a build that says more. It never changes a verdict.

use std::time::Duration;

use super::assess::Panic;
use super::{Engine, Program};
use crate::compile::Profile;
use crate::model::limits::{Limits, MIB};
use crate::model::verdict::{Failure, Verdict};
use crate::process::{Invocation, Launcher};

/// An overflow that sends a program into an endless loop comes early in the run.
const GLANCE: Duration = Duration::from_millis(250);

impl Program {
    /// Moves a panic inside std to the user's line, and returns a note of any overflow.
    pub fn diagnose(
        &self,
        engine: &Engine,
        launcher: &mut Launcher,
        input: &str,
        failure: &mut Failure,
    ) -> Option<String> {
        let label = self.recipe.as_ref()?.source.label();
        let panicked =
            failure.verdict == Verdict::Re && failure.message.starts_with("panicked at ");
        if panicked
            && !failure.message.contains(&label)
            && let Some(panic) = self.panic_in(Profile::Traced, engine, launcher, input, false)
        {
            failure.message = panic.to_string();
        }
        self.find_overflow(engine, launcher, input, failure.verdict.is_over_limit())
    }

    /// Says where `input` makes an integer overflow, which the judge's build lets wrap.
    pub fn find_overflow(
        &self,
        engine: &Engine,
        launcher: &mut Launcher,
        input: &str,
        only_glance: bool,
    ) -> Option<String> {
        let Panic { place, message } =
            self.panic_in(Profile::Checked, engine, launcher, input, only_glance)?;
        let overflowed = message.starts_with("attempt to") && message.ends_with("with overflow");
        overflowed.then(|| format!("integer overflow at {place}: {message}"))
    }

    fn panic_in(
        &self,
        profile: Profile,
        engine: &Engine,
        launcher: &mut Launcher,
        input: &str,
        only_glance: bool,
    ) -> Option<Panic> {
        let recipe = self.recipe.as_ref()?;
        let build = if matches!(profile, Profile::Checked) { &self.checked } else { &self.traced };
        let binary = build.get_or_init(|| engine.compiler.build(launcher, recipe, profile).ok());
        let request = self.convention.request(input).ok()?;
        // Checks and backtraces cost time and memory of their own.
        let time = if only_glance { GLANCE } else { 2 * self.limits.time + Duration::from_secs(1) };
        let limits = Limits { time, memory: self.limits.memory + 128 * MIB };
        let mut stderr_with = |backtrace: &str| {
            let invocation = Invocation::new(binary.as_ref()?).env("RUST_BACKTRACE", backtrace);
            let program = Self { invocation, limits, ..self.clone() };
            Some(program.execute(launcher, request.as_bytes(), 0).ok()?.stderr)
        };

        let label = recipe.source.label();
        let mut panic = Panic::first_in(&stderr_with("0")?)?;
        if panic.place.contains("library/") && !panic.place.starts_with(&label) {
            let stderr = stderr_with("1")?;
            let frames = stderr.split_once("stack backtrace:").map_or("", |(_, frames)| frames);
            let own = frames.lines().find_map(|frame| Some(&frame[frame.find(&label)?..]));
            panic.place = own.map_or(panic.place, str::to_owned);
        }
        Some(panic)
    }
}
