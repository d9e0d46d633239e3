//! Something that can be run: a built source, or a user's command.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::sync::Arc;

use anyhow::Result;
use xtask_model::cause::Crash;
use xtask_model::limits::Usage;
use xtask_model::signature::{Function, Signature};
use xtask_model::value::{parse_values, to_lines};
use xtask_process::{End, Invocation};

use super::adapter::REJECTION;
use super::memo::Memo;
use super::rust::Rust;
use super::{BuildError, Language, Recipe, Variant};

type VariantBuild = Result<Option<(Invocation, Arc<Recipe>)>, BuildError>;

#[derive(Clone)]
pub struct Program {
    pub invocation: Invocation,
    pub interface: Interface,
    /// `None` for a command.
    pub recipe: Option<Arc<Recipe>>,
    /// The program's other variants. Each is built at its first use.
    pub(super) variants: Arc<Memo<Variant, VariantBuild>>,
}

impl Program {
    pub fn command(command: &str, interface: Interface) -> Self {
        let invocation = Invocation::shell(command);
        Self { invocation, interface, recipe: None, variants: Arc::default() }
    }

    pub fn label(&self) -> String {
        self.recipe.as_ref().map_or("the command".into(), |recipe| recipe.source.label())
    }

    pub fn start_up(&self) -> Usage {
        self.recipe
            .as_ref()
            .map_or(Usage::default(), |recipe| recipe.source.language.facts().start_up)
    }

    /// The same program with more arguments.
    pub fn with_args(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        Self { invocation: self.invocation.clone().args(arguments), ..self.clone() }
    }

    /// The crash that a run ended in, and the stderr that came before its report.
    pub fn crash<'a>(&self, end: End, stderr: &'a str) -> Option<(Crash, &'a str)> {
        // A command often runs a Rust binary.
        let language: &dyn Language =
            self.recipe.as_ref().map_or(&Rust, |recipe| recipe.source.language);
        if end == End::Exited(0) {
            return None;
        }
        let (mut crash, before) = language.crash(end, stderr, &self.label())?;
        let is_placed_in = |crash: &Crash, label: &str| {
            crash.place.as_ref().is_some_and(|place| place.starts_with(label))
        };
        if !is_placed_in(&crash, &self.label())
            && let Some(adapter) = self.adapter_label()
            && let Some((in_adapter, _)) = language.crash(end, stderr, &adapter)
            && is_placed_in(&in_adapter, &adapter)
        {
            crash = in_adapter;
        }
        Some((crash, before))
    }

    pub fn adapter_label(&self) -> Option<String> {
        Some(self.recipe.as_ref()?.source.adapter()?.label())
    }

    /// The adapter's label, if a crash was in its lines and in none of the solution's.
    pub fn faulty_adapter(&self, crash: &Crash) -> Option<String> {
        let place = crash.place.as_ref()?;
        self.adapter_label().filter(|label| place.starts_with(label))
    }

    /// The reason for which the adapter rejected the answer, and the stderr that came before it.
    pub fn rejection<'a>(&self, end: End, stderr: &'a str) -> Option<(String, &'a str)> {
        if end != End::Exited(1) || self.adapter_label().is_none() {
            return None;
        }
        let (before, reason) = stderr.rsplit_once(&format!("\n{REJECTION}"))?;
        Some((reason.lines().next().unwrap_or_default().into(), before))
    }
}

/// How an input reaches a program, and how its answer comes back.
#[derive(Clone)]
pub enum Interface {
    /// The input on stdin, and the answer on stdout.
    Stdio,
    /// The same, but with a named file in the working folder for either or both.
    Files { input: Option<String>, output: Option<String> },
    /// The input goes to the problem's interactor, which talks to the program on stdin and stdout.
    Interactive,
    /// A function-style command: a JSON value a line, and the answer as the last line.
    JsonLines,
    /// A seed as its argument, and an input on stdout.
    Seeded,
    /// A generator's driver, which has messages of its own.
    Generator,
    /// A driver whose reply has the returned value and then the argument that may change.
    Driver(Signature),
}

impl Interface {
    /// What to send the program. Fails if the input does not fit.
    pub fn request<'a>(&self, input: &'a str) -> Result<Cow<'a, str>> {
        Ok(match self {
            Self::Stdio
            | Self::Interactive
            | Self::Files { .. }
            | Self::Seeded
            | Self::Generator => input.into(),
            Self::JsonLines => to_lines(&parse_values(input)?).into(),
            Self::Driver(signature) => signature.request(input)?.into(),
        })
    }

    pub fn function(&self) -> Option<&Function> {
        match self {
            Self::Driver(Signature::Function(function)) => Some(function),
            _ => None,
        }
    }

    /// Whether both programs take the same request, so that an input need be parsed only once.
    pub fn reads_like(&self, other: &Self) -> bool {
        let (Some(own), Some(other)) = (self.function(), other.function()) else { return false };
        own.parameters.iter().map(|each| &each.ty).eq(other.parameters.iter().map(|each| &each.ty))
    }

    /// Whether the answer comes in a driver's reply, leaving stdout to debug prints.
    pub fn replies(&self) -> bool {
        matches!(self, Self::Generator | Self::Driver(_))
    }
}
