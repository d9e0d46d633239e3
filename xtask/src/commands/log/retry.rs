//! `log retry`: puts a blank solution back, once the log holds the current one.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use xtask_import::borrowed::Borrowed;
use xtask_import::scaffold::Scaffold;
use xtask_import::starter::Starter;
use xtask_import::templates;
use xtask_judge::signature_of;
use xtask_judge::stand_ins::can_borrow_cases;
use xtask_language::{Source, Wanted};
use xtask_model::signature::Clues;
use xtask_model::site::Style;
use xtask_model::text::wording::{shell_word, shown};
use xtask_practice::filing::Filing;
use xtask_practice::{Attempt, Journal, Work};
use xtask_statement::Draft;
use xtask_workspace::{Problem, cases, files};

use super::current::current_work;
use crate::commands::context::Context;
use crate::report::{changes, terminal};

pub fn run(context: &Context, problem: &Problem) -> Result<()> {
    let mut journal = Journal::open(&problem.root)?;
    let attempts = journal.history.of(&problem.name);
    let is_chosen = problem.root.languages.chosen.is_some();
    let has_no_file =
        problem.solutions().is_empty() || is_chosen && problem.existing_solution().is_none();
    let (problem, path) = if has_no_file && !attempts.is_empty() {
        let problem = under_real_number(problem, &attempts);
        let path = start_again(context, &problem, &attempts)?;
        (problem, path)
    } else {
        (problem.clone(), set_aside(context, problem, &mut journal)?)
    };

    if let Some(pending) = journal.pending(&problem.name) {
        terminal::note(format!(
            "attempt {} still awaits its verdict, and the next `log add` gives it",
            pending.number
        ));
    }
    let problem = Problem { named_solution: Some(path), ..problem };
    if problem.borrows() && cases::find(&problem)?.is_empty() {
        let mut scaffold = Scaffold::new(&problem);
        let written = scaffold.start(&Draft::default(), None);
        changes::print(&problem, &scaffold.changes, &[]);
        written?;
        changes::print_borrowing(&problem, &scaffold.changes);
    }
    let new = context.command_line.with(&["new", problem.name.as_str(), "--paste"]);
    if cases::find(&problem)?.is_empty() && !can_borrow_cases(&problem)? {
        terminal::note(format!("it has no cases; copy the statement, then `{new}`"));
    }
    if templates::awaits_starter(&problem) {
        terminal::note(format!("it has no signature; copy the starter code, then `{new}`"));
    }
    context.finish_writing()
}

/// Logs the solution, and blanks its file.
fn set_aside(context: &Context, problem: &Problem, journal: &mut Journal) -> Result<PathBuf> {
    let name = &problem.name;
    let work = current_work(problem, &journal.history)?;
    let path = problem.required_solution()?;
    // The blank is made before anything is written, so that an error changes nothing.
    let blank = blank(problem, Source::of_text(&problem.root, &path, work.source.clone())?)?;
    if blank == work.source {
        terminal::say(format!("{} is blank already", shown(&path)));
        return Ok(path);
    }
    let mut attempts = journal.history.of(name).into_iter();
    let attempt = match attempts.rfind(|attempt| attempt.work.source == work.source) {
        Some(attempt) => attempt,
        None => journal.add_attempt(name, Work { set_aside: true, ..work }, None)?,
    };
    files::replace(&path, &blank)?;
    say_how_to_restore(context, problem, &path, attempt);
    Ok(path)
}

/// Writes a blank solution for a problem that has no file in this language.
fn start_again(context: &Context, problem: &Problem, attempts: &[&Attempt]) -> Result<PathBuf> {
    let (name, root) = (&problem.name, &problem.root);
    let last = attempts.last().context("it has no attempts")?;
    let language = root.languages.chosen.as_ref().unwrap_or(&last.work.language);
    let path = problem.solution_in(language).with_context(|| {
        format!(
            "{name} was solved in {language}, which .xtask.toml does not declare; add it, or \
             choose another with --lang"
        )
    })?;
    let source_of = |attempt: &&Attempt| {
        let path = problem.solution_in(&attempt.work.language)?;
        Source::of_text(root, &path, attempt.work.source.clone()).ok()
    };
    let own = attempts.iter().rfind(|attempt| attempt.work.language == *language);

    let borrowed = Borrowed::of(problem).ok().flatten();
    let mut starter = borrowed.and_then(|borrowed| borrowed.starter(problem, language));
    if starter.is_none() && own.is_none() && problem.site().style == Style::Function {
        let solutions: Vec<_> = attempts.iter().rev().filter_map(source_of).collect();
        starter = Starter::derived(problem, language, &solutions, &Wanted::default());
    }
    let text = match (&starter, own.and_then(source_of)) {
        (Some(starter), _) => starter.text_for(problem)?,
        (None, Some(source)) => blank(problem, source)?,
        (None, None) => templates::solution(problem, &path)?,
    };
    // The problem's real number may have a solution already.
    if !files::create(&path, &text)? {
        bail!("{} is there already; run `log retry` on {name}", shown(&path));
    }
    match own {
        Some(attempt) => say_how_to_restore(context, problem, &path, attempt),
        None => terminal::say(format!("{} is blank", shown(&path))),
    }
    if let Some(caveat) = starter.and_then(|starter| starter.caveat(problem.site())) {
        terminal::warn(caveat);
    }
    Ok(path)
}

/// An import that had no clone to look in may have filed a problem under its slug, or under another
/// problem's number. The clone's files for that number would then be the wrong ones.
fn under_real_number(problem: &Problem, attempts: &[&Attempt]) -> Problem {
    let slug = attempts.iter().rev().find_map(|attempt| attempt.work.about.as_ref()?.slug());
    if let Some(slug) = slug
        && !problem.folder().exists()
        && let Some(name) = Filing::of(&problem.root).name_in_clone(&slug)
        && name != problem.name
    {
        terminal::note(format!("{} was imported from {slug}, which is {name}", problem.name));
        return problem.root.problem(name);
    }
    problem.clone()
}

fn say_how_to_restore(context: &Context, problem: &Problem, path: &Path, attempt: &Attempt) {
    let (name, id) = (problem.name.as_str(), attempt.short_id());
    let show = context.command_line.with(&["log", "show", name, "--id", id, "--source"]);
    terminal::say(format!(
        "{} is blank. The source is attempt {}; to get it back:",
        shown(path),
        attempt.number
    ));
    terminal::say(format!("  {show} > {}", shell_word(&shown(path))));
}

fn blank(problem: &Problem, source: Source) -> Result<String> {
    if problem.site().style == Style::Stdin || source.awaits_starter() {
        return templates::solution(problem, &source.path);
    }
    let signature = match problem.adapter(source.language_name()) {
        // The cases fit the adapter, so they say nothing of the solution's own signature. That
        // signature may have types that only the adapter declares.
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
