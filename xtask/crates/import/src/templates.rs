//! The files that `new` starts from.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use xtask_judge::{Engine, Judge, Submission};
use xtask_language::Source;
use xtask_language::rust::generator;
use xtask_language::scan::Comments;
use xtask_model::cause::Cause;
use xtask_model::signature::Signature;
use xtask_model::site::Style;
use xtask_model::text;
use xtask_model::text::markdown;
use xtask_workspace::config::Config;
use xtask_workspace::{Helper, Problem, cases};

const WRITE_UP: &str = include_str!("../templates/write-up.md");

/// What a new solution at `path` holds: the user's own template, or else the language's.
pub fn solution(problem: &Problem, path: &Path) -> Result<String> {
    let blank = Source::of_text(&problem.root, path, String::new())?;
    if problem.site().style == Style::Function {
        return Ok(blank.function_style()?.placeholder());
    }
    let (languages, stem) =
        (problem.root.languages, problem.root.solutions().join("templates/stdin"));
    let extensions = languages.all().filter(|(name, _)| *name == blank.language_name());
    match extensions.map(|(_, extension)| stem.with_extension(extension)).find(|path| path.exists())
    {
        Some(own) => text::read_exact(&own),
        None => Ok(blank.language.facts().template.into()),
    }
}

pub fn write_up(problem: &Problem, config: &Config) -> String {
    let link = problem
        .url(config)
        .map_or("<!-- The problem's URL. -->".into(), |url| markdown::link(&url));
    format!("# {}\n\n## Link\n\n{link}\n\n{WRITE_UP}", markdown::text(&problem.heading(config)))
}

/// A copy of the solution, and the name for it.
fn reference(problem: &Problem) -> Result<(PathBuf, String)> {
    let solution = Submission::solution_of(problem)?;
    let header = include_str!("../templates/reference-header.txt");
    let header = match solution.language.facts().comments {
        _ if solution.function_style().is_err() => String::new(),
        Comments::Slashes => format!("{header}\n"),
        Comments::Hash => header.replace("//", "#") + "\n",
    };
    let path = problem
        .helper_path(Helper::Reference)
        .with_extension(solution.path.extension().unwrap_or_default());
    Ok((path, header + &solution.text))
}

/// A helper that works as it is, for the user to make the problem's own, and the name for it.
pub fn helper(problem: &Problem, helper: Helper) -> Result<(PathBuf, String)> {
    let text = match helper {
        Helper::Reference => return reference(problem),
        Helper::Interactor => include_str!("../templates/interactor.rs").into(),
        Helper::Constraints => {
            xtask_statement::drafter::outline(signature(problem)?.as_ref(), &inputs(problem)?)
        }
        Helper::Generator => generator::template(signature(problem)?.as_ref()),
        Helper::Validator => include_str!("../templates/validator.rs").into(),
        Helper::Checker => include_str!("../templates/checker.rs").into(),
        Helper::Adapter => bail!("there is no template of an adapter"),
        Helper::Explain => include_str!("../templates/explain.rs").into(),
    };
    Ok((problem.helper_path(helper), text))
}

pub fn awaits_starter(problem: &Problem) -> bool {
    problem.site().style == Style::Function
        && Submission::solution_of(problem).map_or(true, |source| source.awaits_starter())
}

/// `None` in stdin style.
fn signature(problem: &Problem) -> Result<Option<Signature>> {
    if problem.site().style == Style::Stdin {
        return Ok(None);
    }
    let engine = Engine::new(&problem.root, None);
    signature_of(&Judge::open(&engine, problem)?, &Submission::Solution).map(Some)
}

pub fn signature_of(judge: &Judge, submission: &Submission) -> Result<Signature> {
    match judge.called_signature(submission, "") {
        Ok(signature) => Ok(signature),
        Err(Cause::Setup(why) | Cause::Compile(why)) => bail!(why),
        Err(_) => bail!("cannot read the signature of {}", judge.problem.name),
    }
}

fn inputs(problem: &Problem) -> Result<Vec<String>> {
    let inputs = cases::find(problem)?.into_iter().filter_map(|case| case.read_input().ok());
    Ok(inputs.filter(|input| input.len() < 1 << 16).take(10).collect())
}
