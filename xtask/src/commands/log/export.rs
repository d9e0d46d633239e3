use anyhow::Result;
use xtask_import::templates;
use xtask_judge::{Engine, Task, helpers, suite};
use xtask_model::text;
use xtask_model::verdict::{Status, Verdict};
use xtask_practice::{History, ProblemHistory, about};
use xtask_workspace::config::Config;
use xtask_workspace::{Catalog, Helper, Problem, cases};

use super::current::current_work;
use crate::report::post::{self, Post};
use crate::report::{cause, log, terminal};

pub fn post(history: &History, problem: &Problem) -> Result<()> {
    let engine = Engine::new(&problem.root, None);
    let task = Task::open(&engine, problem)?;
    let (work, attempts) = (current_work(problem, history)?, history.of(&problem.name));
    let write_up = if problem.write_up().exists() {
        text::read(&problem.write_up())?
    } else {
        let about = about(problem, Some(task.config.clone()), &attempts);
        let config = Config { title: about.title, url: about.url, ..task.config.clone() };
        templates::write_up(problem, &config)
    };
    let source = templates::current_solution(problem).ok();
    let test = source.map(|source| suite::test_source(&engine, problem, &source));
    if let Some(test) = &test
        && test.verdict() != Verdict::Ac
    {
        terminal::warn(format!("the local test gives {}, and the post says so", test.verdict()));
    }
    let mut code = text::normalize(work.source);
    if let Some(language) = xtask_language::named(&problem.root, &work.language) {
        code = language.for_publishing(&code);
    }
    let post = Post {
        write_up: &write_up,
        code: &code,
        language: &work.language,
        test: test.as_ref(),
        attempts: &attempts,
        picture: picture(&task),
    };
    terminal::out_exact(post.markdown());
    Ok(())
}

/// The first sample's name, and what the problem's `explain` draws of it.
fn picture<'a>(task: &'a Task) -> Option<(&'a str, String)> {
    task.problem.helper(Helper::Explain)?;
    let case = cases::first_sample(&task.cases)?;
    match case
        .read_input()
        .and_then(|input| helpers::explain(task, &input, false).map_err(cause::error))
    {
        Ok(drawn) => Some((&case.name, String::from_utf8_lossy(&drawn).into_owned())),
        Err(error) => {
            terminal::warn(format!("the post has no picture: {error:#}"));
            None
        }
    }
}

/// Prints a table of every problem in the log or in the root.
pub fn index(history: &History, catalog: &Catalog) -> Status {
    let mut problems = history.summaries(&catalog.root);
    let logged = history.by_problem();
    for problem in &catalog.problems {
        if !logged.contains_key(&problem.name) {
            problems.push(ProblemHistory::of(&catalog.root, &problem.name, Vec::new()));
        }
    }
    problems.sort_by_key(|problem| problem.name);
    terminal::out_exact(post::index(&problems));
    log::print_faults(&problems)
}
