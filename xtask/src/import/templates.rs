//! The files that `new` starts from.

use anyhow::{Result, bail};

use crate::judge::{Engine, Judge, Submission};
use crate::language::Source;
use crate::language::rust::generator;
use crate::language::rust::starter::{NO_STARTER, SOLUTION_LINE};
use crate::model::cause::Cause;
use crate::model::signature::Signature;
use crate::model::site::Style;
use crate::text::markdown;
use crate::text::wording::shown;
use crate::workspace::config::Config;
use crate::workspace::{Helper, Problem, cases};

const STDIN_SOLUTION: &str = include_str!("../../templates/solution.rs");
const WRITE_UP: &str = include_str!("../../templates/write-up.md");

pub fn solution(problem: &Problem) -> String {
    match problem.site().style {
        Style::Stdin => STDIN_SOLUTION.into(),
        Style::Function => format!("{SOLUTION_LINE}\n{NO_STARTER}"),
    }
}

pub fn write_up(problem: &Problem, config: &Config) -> String {
    let link = problem
        .url(config)
        .map_or("<!-- The problem's URL. -->".into(), |url| markdown::link(&url));
    format!("# {}\n\n## Link\n\n{link}\n\n{WRITE_UP}", markdown::text(&problem.heading(config)))
}

/// A helper that works as it is, for the user to make the problem's own.
pub fn helper(problem: &Problem, helper: Helper) -> Result<String> {
    Ok(match helper {
        Helper::Reference => {
            let solution = Source::solution(&problem.solution())?.text;
            format!("{}\n{solution}", include_str!("../../templates/reference-header.txt"))
        }
        Helper::Constraints => {
            super::constraints::outline(signature(problem)?.as_ref(), &inputs(problem)?)
        }
        Helper::Generator => generator::template(signature(problem)?.as_ref()),
        Helper::Validator => include_str!("../../templates/validator.rs").into(),
        Helper::Checker => include_str!("../../templates/checker.rs").into(),
        Helper::Explain => include_str!("../../templates/explain.rs").into(),
    })
}

pub fn awaits_starter(problem: &Problem) -> bool {
    let is_blank = |source: Source| source.text == solution(problem);
    problem.site().style == Style::Function
        && Source::solution(&problem.solution()).is_ok_and(is_blank)
}

/// `None` in stdin style.
fn signature(problem: &Problem) -> Result<Option<Signature>> {
    if problem.site().style == Style::Stdin {
        return Ok(None);
    }
    let engine = Engine::new(&problem.root, None);
    match Judge::open(&engine, problem)?.called_signature(&Submission::Solution, "") {
        Ok(signature) => Ok(Some(signature)),
        Err(Cause::Setup(why) | Cause::Compile(why)) => bail!(why),
        Err(_) => bail!("cannot read the signature in {}", shown(&problem.solution())),
    }
}

fn inputs(problem: &Problem) -> Result<Vec<String>> {
    let inputs = cases::find(problem)?.into_iter().filter_map(|case| case.read_input().ok());
    Ok(inputs.filter(|input| input.len() < 1 << 16).take(10).collect())
}
