use anyhow::Result;
use xtask_import::templates;
use xtask_judge::{Engine, Judge, Submission, suite};
use xtask_language::rust::starter::without_local_items;
use xtask_model::text;
use xtask_model::verdict::Verdict;
use xtask_practice::{self as practice, History};
use xtask_workspace::config::Config;
use xtask_workspace::{Helper, Problem, cases};

use super::current_work;
use crate::report::post::Post;
use crate::report::{cause, terminal};

pub fn run(history: &History, problem: &Problem) -> Result<()> {
    let engine = Engine::new(&problem.root, None);
    let judge = Judge::open(&engine, problem)?;
    let (work, attempts) = (current_work(problem, history)?, history.of(&problem.name));
    let about = practice::about(problem, &attempts);
    let write_up = match problem.write_up() {
        path if path.exists() => text::read(&path)?,
        _ => templates::write_up(
            problem,
            &Config { title: about.title, url: about.url, ..judge.config.clone() },
        ),
    };
    let source = Submission::solution_of(problem).ok();
    let test = source.map(|source| suite::test_source(&engine, problem, &source));
    if let Some(verdict) = test.as_ref().map(|it| it.verdict()).filter(|it| *it != Verdict::Ac) {
        terminal::warn(format!("the local test gives {verdict}, and the post says so"));
    }
    let post = Post {
        write_up: &write_up,
        code: &without_local_items(&text::normalize(work.source)),
        language: &work.language,
        test: test.as_ref(),
        attempts: &attempts,
        picture: picture(&judge),
    };
    terminal::out_exact(post.markdown());
    Ok(())
}

/// The first sample's name, and what the problem's `explain` draws of it.
fn picture<'a>(judge: &'a Judge) -> Option<(&'a str, String)> {
    let case = judge.problem.helper(Helper::Explain).and(cases::first_sample(&judge.cases))?;
    let drawn =
        case.read_input().and_then(|input| judge.explain(&input, false).map_err(cause::error));
    let drawn =
        drawn.inspect_err(|error| terminal::warn(format!("the post has no picture: {error:#}")));
    Some((&case.name, String::from_utf8_lossy(&drawn.ok()?).into_owned()))
}
