use anyhow::{Context as _, Result};
use xtask_import::starter::Starter;
use xtask_import::templates;
use xtask_judge::signature_of;
use xtask_language::Source;
use xtask_model::signature::Clues;
use xtask_model::site::Style;
use xtask_model::text::wording::{shell_word, shown};
use xtask_practice::{Journal, Work};
use xtask_workspace::{Problem, cases, files};

use super::{Context, current_work};
use crate::report::terminal;

pub fn run(context: &Context, problem: &Problem) -> Result<()> {
    let name = &problem.name;
    let mut journal = Journal::open(&problem.root)?;
    let work = current_work(problem, &journal.history)?;
    let path = problem.existing_solution().or_else(|| problem.solution_in(&work.language));
    let path = path.with_context(|| {
        format!(
            "{name} was solved in {}, which .xtask.toml does not declare; add it, or start again \
             with `new`",
            work.language
        )
    })?;
    // Worked out before anything is written, so that an error changes nothing.
    let blank = blank(problem, Source::of_text(&problem.root, &path, work.source.clone())?)?;
    if path.exists() && blank == work.source {
        terminal::say(format!("{} is blank already", shown(&path)));
        return Ok(());
    }

    let mut attempts = journal.history.of(name).into_iter();
    let attempt = match attempts.rfind(|attempt| attempt.work.source == work.source) {
        Some(attempt) => attempt,
        None => journal.add_attempt(name, Work { set_aside: true, ..work }, None)?,
    };
    let (number, id) = (attempt.number, attempt.short_id());
    files::replace(&path, &blank)?;
    let show = context.command_line.with(&["log", "show", name.as_str(), "--id", id, "--source"]);
    terminal::say(format!(
        "{} is blank. The source is attempt {number}; to get it back:",
        shown(&path)
    ));
    terminal::say(format!("  {show} > {}", shell_word(&shown(&path))));
    if let Some(pending) = journal.pending(name) {
        terminal::note(format!(
            "attempt {} still awaits its verdict, and the next `log add` gives it",
            pending.number
        ));
    }
    if cases::find(problem)?.is_empty() {
        let new = context.command_line.with(&["new", name.as_str(), "--paste"]);
        terminal::note(format!("it has no cases; copy the statement, then `{new}`"));
    }
    context.finish_writing()
}

fn blank(problem: &Problem, source: Source) -> Result<String> {
    if problem.site().style == Style::Stdin || source.awaits_starter() {
        return templates::solution(problem, &source.path);
    }
    let signature = match problem.adapter(source.language_name()) {
        // The cases fit the adapter, and so tell nothing of the solution's own signature. That may
        // have types which only the adapter knows.
        Some(_) => source
            .signature(problem.site(), &Clues::default())
            .or_else(|_| signature_of(problem, &source)),
        None => signature_of(problem, &source),
    };
    let signature =
        signature.context("nothing was changed, since the starter needs the signature")?;
    Starter::behind(&source.with_adapter_of(problem)?, problem.site(), &signature)?
        .text_for(problem)
}
