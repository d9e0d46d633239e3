use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};

use super::Context;
use crate::clipboard;
use crate::import::scaffold::{Change, Scaffold};
use crate::import::{Sample, panel, without_copyright};
use crate::judge::{Engine, Judge};
use crate::model::site::Style;
use crate::model::value::parse_values;
use crate::model::verdict::Status;
use crate::report::{cause, changes, terminal};
use crate::text;
use crate::text::wording::{clip, shown, tool};
use crate::workspace::index::CaseIndex;
use crate::workspace::{Helper, Problem};

/// Save one case
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask add 16928 --input in.txt --expected out.txt --name long-snake
  cargo xtask add 16928 --input in.txt       the answer comes from reference.rs
  cargo xtask add 909 --paste                a copied wrong-answer panel")]
pub struct Args {
    problem: String,
    /// The input; - is stdin
    #[arg(long, value_name = "FILE", required_unless_present = "paste")]
    input: Option<PathBuf>,
    /// The expected output [default: the answer of reference.rs]
    #[arg(long, value_name = "FILE")]
    expected: Option<PathBuf>,
    /// The case's name [default: case-N]
    #[arg(long)]
    name: Option<String>,
    /// Take LeetCode's wrong-answer panel, or a bare input, from the clipboard
    #[arg(long, conflicts_with = "input")]
    paste: bool,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let problem = context.problem(&self.problem)?;
        ensure!(
            self.input.is_none() || self.input != self.expected || self.input != Some("-".into()),
            "stdin can give the input or the expected output, not both"
        );
        let (input, in_panel) = self.input(&problem)?;
        let expected = match (&self.expected, in_panel) {
            (Some(path), _) => text::read_argument(path, text::MAX_FILE)?,
            (None, Some(expected)) => expected,
            (None, None) => ask_reference(&problem, &input)?,
        };
        let mut scaffold = Scaffold::new(&problem);
        scaffold.add_case(
            &mut CaseIndex::of(&problem)?,
            &Sample { input, expected },
            self.name.as_deref(),
            "case",
        )?;
        if let [Change::Conflicts { case }] = &scaffold.changes[..] {
            anyhow::bail!(
                "{case} has this input with another expected output; correct it there, or pass \
                 --name"
            );
        }
        changes::print(&problem, &scaffold.changes, &[]);
        Ok(Status::Fine)
    }

    /// The input, and the expected output if it came in a panel that has one.
    fn input(&self, problem: &Problem) -> Result<(String, Option<String>)> {
        let (origin, text) = match &self.input {
            Some(path) => (text::origin(path), text::read_argument(path, text::MAX_FILE)?),
            None => ("the clipboard".into(), clipboard::paste(text::MAX_FILE)?),
        };
        let text = without_copyright(text);
        let is_panel = panel::looks_like_one(&text);
        if problem.site().style == Style::Stdin {
            ensure!(
                !(self.paste && is_panel),
                "the clipboard holds a LeetCode panel; for {} copy the input alone",
                problem.name
            );
        } else if is_panel {
            return panel::read(&text).context(origin);
        } else {
            parse_values(&text).context(origin)?;
        }
        Ok((text, None))
    }
}

fn ask_reference(problem: &Problem, input: &str) -> Result<String> {
    ensure!(
        problem.helper(Helper::Reference).is_some(),
        "there is no expected output, and no {} to work it out; pass --expected FILE, or start \
         one with `{} new {} --helper reference`",
        shown(&problem.helper_path(Helper::Reference)),
        tool(),
        problem.name
    );
    let engine = Engine::new(&problem.root, None);
    let answer = Judge::open(&engine, problem)?.reference_answer(input).map_err(cause::error)?;
    terminal::note(format!("reference.rs answers {}", clip(answer.trim_end(), 80)));
    Ok(answer)
}
