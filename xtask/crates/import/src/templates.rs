//! The files that `new` starts from.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xtask_language::scan::Comments;
use xtask_language::{Source, generator_template};
use xtask_model::signature::Signature;
use xtask_model::site::Style;
use xtask_model::text;
use xtask_model::text::markdown;
use xtask_statement::drafter;
use xtask_workspace::config::Config;
use xtask_workspace::{Helper, Problem, cases};

const WRITE_UP: &str = include_str!("../templates/write-up.md");

/// An outline of `constraints.txt` is fitted to at most this many inputs, of at most this size.
const OUTLINE_INPUTS: usize = 10;
const OUTLINE_INPUT_SIZE: usize = 1 << 16;

/// A helper that works as it is, for the user to make the problem's own.
pub struct Template {
    pub path: PathBuf,
    pub text: String,
}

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

/// `read_signature` is called only in function style, and only if the template needs it.
pub fn helper(
    problem: &Problem,
    helper: Helper,
    read_signature: impl FnOnce() -> Result<Signature>,
) -> Result<Template> {
    let signature = || match problem.site().style {
        Style::Function => read_signature().map(Some),
        Style::Stdin => Ok(None),
    };
    let text = match helper {
        Helper::Reference => return reference(problem),
        Helper::Adapter => return adapter(problem),
        Helper::Constraints => drafter::outline(signature()?.as_ref(), &inputs(problem)?),
        Helper::Generator => generator_template(signature()?.as_ref()),
        Helper::Interactor => include_str!("../templates/interactor.rs").into(),
        Helper::Validator => include_str!("../templates/validator.rs").into(),
        Helper::Checker => include_str!("../templates/checker.rs").into(),
        Helper::Explain => include_str!("../templates/explain.rs").into(),
    };
    Ok(Template { path: problem.helper_path(helper), text })
}

/// A copy of the solution.
fn reference(problem: &Problem) -> Result<Template> {
    let solution = current_solution(problem)?;
    let header = include_str!("../templates/reference-header.txt");
    let header = match solution.language.facts().comments {
        // How a language of `.xtask.toml` writes a comment is not known.
        _ if solution.function_style().is_err() => String::new(),
        Comments::Slashes => format!("{header}\n"),
        Comments::Hash => header.replace("//", "#") + "\n",
    };
    let path = in_language_of(&solution, problem.helper_path(Helper::Reference));
    Ok(Template { path, text: header + &solution.text })
}

fn adapter(problem: &Problem) -> Result<Template> {
    let solution = current_solution(problem)?;
    let path = in_language_of(&solution, problem.helper_path(Helper::Adapter));
    Ok(Template { path, text: solution.function_style()?.adapter_template().into() })
}

fn in_language_of(solution: &Source, path: PathBuf) -> PathBuf {
    path.with_extension(solution.path.extension().unwrap_or_default())
}

pub fn current_solution(problem: &Problem) -> Result<Source> {
    Source::solution(&problem.root, &problem.required_solution()?)
}

pub fn awaits_starter(problem: &Problem) -> bool {
    let has_code = current_solution(problem).is_ok_and(|source| !source.awaits_starter());
    problem.site().style == Style::Function && !has_code
}

fn inputs(problem: &Problem) -> Result<Vec<String>> {
    let inputs = cases::find(problem)?.into_iter().filter_map(|case| case.read_input().ok());
    Ok(inputs.filter(|input| input.len() < OUTLINE_INPUT_SIZE).take(OUTLINE_INPUTS).collect())
}
