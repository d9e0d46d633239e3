mod current;
mod due;
mod export;
mod retry;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use jiff::civil::Date;
use xtask_import::repository;
use xtask_model::text;
use xtask_model::text::wording::shown;
use xtask_model::verdict::{Status, Verdict};
use xtask_practice::stats::{self, Stats};
use xtask_practice::{History, Journal, ProblemHistory, Ruling, spelling, today};
use xtask_workspace::Problem;

use self::current::current_work;
use crate::commands::context::Context;
use crate::report::terminal::{self, ProgressLine};
use crate::report::{self, json};

/// Keep and read the practice log
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask log add 909 --verdict accepted --minutes 25 --note 'flatten first'
  cargo xtask log show 909 2 --diff
  cargo xtask log due --tag bfs --difficulty gold
  cargo xtask log retry 909
  cargo xtask log import ../BaekjoonHub
  cargo xtask log export 909 > post.md")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Record the judge's verdict on the attempt that awaits one, or else on the current file
    Add(Add),
    /// List attempts
    List {
        problem: Option<String>,
        /// Print one JSON document
        #[arg(long)]
        json: bool,
    },
    /// List the problems to try again
    Due(due::Args),
    /// Log the current source, and put the blank starter back
    Retry { problem: String },
    /// Read a BaekjoonHub or LeetHub repository into the log
    Import {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Show one attempt
    Show(Show),
    /// Show totals, a calendar of activity, and the weakest tags
    Stats,
    /// Print a finished Markdown post
    Export {
        #[arg(required_unless_present = "index")]
        problem: Option<String>,
        /// Print a table of all problems instead
        #[arg(long, conflicts_with = "problem")]
        index: bool,
    },
}

#[derive(clap::Args)]
struct Add {
    problem: String,
    /// AC, WA, TLE, MLE, OLE, RE, CE or gave-up, or the judge's own words
    #[arg(long, value_name = "V", value_parser = spelling::verdict)]
    verdict: Verdict,
    /// The time it took you
    #[arg(long, value_name = "N")]
    minutes: Option<u32>,
    /// Anything worth remembering
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<String>,
    /// The day of the attempt [default: the day it was copied, or today]
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = spelling::date)]
    date: Option<Date>,
    /// Correct this earlier attempt
    #[arg(long, value_name = "N")]
    attempt: Option<usize>,
}

#[derive(clap::Args)]
struct Show {
    problem: String,
    /// The attempt, from 1 [default: the last]
    #[arg(value_name = "N")]
    number: Option<usize>,
    /// The attempt by its id, which an import does not change as it may the number
    #[arg(long, conflicts_with = "number")]
    id: Option<String>,
    /// Print only its exact source
    #[arg(long, conflicts_with = "diff")]
    source: bool,
    /// Print its change from the attempt before
    #[arg(long)]
    diff: bool,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let history = &xtask_practice::read(&context.root)?;
        context.warn_of_skipped(history);
        // The log outlives a problem's files.
        let resolve = |given: &str| {
            let mut catalog = context.catalog()?;
            catalog.include(history.by_problem().into_keys().cloned());
            catalog.resolve(given)
        };
        match self.command {
            Command::Add(add) => add.run(&resolve(&add.problem)?)?,
            Command::List { problem, json } => {
                list(history, problem.as_deref().map(resolve).transpose()?, json)
            }
            Command::Due(due) => return Ok(due.run(history.summaries(&context.root))),
            Command::Retry { problem } => retry::run(context, &resolve(&problem)?)?,
            Command::Import { folder } => import(context, &folder)?,
            Command::Show(show) => show.run(history, &resolve(&show.problem)?)?,
            Command::Stats => return Ok(stats(history, &history.summaries(&context.root))),
            Command::Export { problem: Some(problem), .. } => {
                export::post(history, &resolve(&problem)?)?
            }
            Command::Export { .. } => return Ok(export::index(history, &context.catalog()?)),
        }
        Ok(Status::Fine)
    }
}

impl Add {
    fn run(&self, problem: &Problem) -> Result<()> {
        let name = &problem.name;
        if let Some(date) = self.date.filter(|date| *date > today()) {
            terminal::warn(format!(
                "{date} is in the future; --attempt with --date corrects a slip"
            ));
        }
        let ruling = Ruling {
            verdict: self.verdict,
            minutes: self.minutes,
            note: self.note.clone(),
            date: self.date,
        };
        let mut journal = Journal::open(&problem.root)?;
        let attempt = match self.attempt.or(journal.pending(name).map(|pending| pending.number)) {
            Some(number) => journal.settle(name, number, ruling)?,
            None => {
                let work = current_work(problem, &journal.history)?;
                journal.add_attempt(name, work, Some(ruling))?
            }
        };
        terminal::out(&report::log::row(attempt, 0));
        Ok(())
    }
}

fn list(history: &History, problem: Option<Problem>, as_json: bool) {
    let attempts =
        problem.map_or(history.attempts.iter().collect(), |problem| history.of(&problem.name));
    if as_json {
        json::print(&json::attempts(&attempts));
    } else if attempts.is_empty() {
        terminal::say("no attempts yet; `copy` or `log add` records one");
    } else {
        terminal::out(&report::log::list(&attempts));
    }
}

fn stats(history: &History, problems: &[ProblemHistory]) -> Status {
    terminal::out(&report::log::stats(&Stats::of(history, today()), today()));
    terminal::out(&report::log::tags(&stats::by_tag(problems)));
    report::log::print_faults(problems)
}

impl Show {
    fn run(&self, history: &History, problem: &Problem) -> Result<()> {
        let attempt = match &self.id {
            Some(id) => history.with_id(id)?,
            None => history.attempt(&problem.name, self.number)?,
        };
        if self.diff {
            let before = history.attempt(&attempt.problem, Some(attempt.number - 1)).ok();
            terminal::out(&report::log::diff(before, attempt));
        } else if self.source {
            terminal::out_exact(&attempt.work.source);
        } else {
            terminal::out(&report::log::row(attempt, 0));
            terminal::say(format!("\n{}", text::normalize(attempt.work.source.clone()).trim_end()));
        }
        Ok(())
    }
}

fn import(context: &Context, folder: &Path) -> Result<()> {
    let mut progress = ProgressLine::new();
    let mut repository = repository::read(&context.root, folder, |done, total| {
        progress.show(|| format!("reading {done}/{total}"))
    })?;
    let solutions = std::mem::take(&mut repository.solutions);
    let found = solutions.len();
    let added = if found > 0 { Journal::open(&context.root)?.add_imported(solutions)? } else { 0 };
    terminal::out(&report::log::imported(&repository, found, added));
    ensure!(found > 0, "{} holds no solutions as BaekjoonHub or LeetHub saves them", shown(folder));
    Ok(())
}
