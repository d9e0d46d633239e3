use anyhow::Result;
use jiff::civil::Date;

use super::Context;
use crate::import::templates;
use crate::judge::{Engine, Judge, Submission, suite};
use crate::model::verdict::{Status, Verdict};
use crate::practice::stats::Stats;
use crate::practice::{self, History, Journal, Ruling, schedule, spelling, today};
use crate::report::post::Post;
use crate::report::{self, json, terminal};
use crate::text;
use crate::workspace::{Helper, Problem, cases};

/// Keep and read the practice log
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask log add 909 --verdict accepted --minutes 25 --note 'flatten first'
  cargo xtask log show 909 2 --diff
  cargo xtask log due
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
    Due {
        /// The day to look from [default: today]
        #[arg(long, value_name = "YYYY-MM-DD", value_parser = spelling::date)]
        on: Option<Date>,
        /// Print one JSON document
        #[arg(long)]
        json: bool,
    },
    /// Show one attempt
    Show(Show),
    /// Show totals and a calendar of activity
    Stats,
    /// Print a finished Markdown post
    Export { problem: String },
}

#[derive(clap::Args)]
struct Add {
    problem: String,
    /// AC, WA, TLE, MLE, OLE, RE or CE, or the judge's own words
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
    /// Print only its exact source
    #[arg(long, conflicts_with = "diff")]
    source: bool,
    /// Print its change from the attempt before
    #[arg(long)]
    diff: bool,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let history = &practice::read(&context.root)?;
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
            Command::Due { on, json } => due(history, on.unwrap_or_else(today), json),
            Command::Show(show) => show.run(history, &resolve(&show.problem)?)?,
            Command::Stats => {
                terminal::out(&report::log::stats(&Stats::of(history, today()), today()))
            }
            Command::Export { problem } => export(history, &resolve(&problem)?)?,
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
                journal.add_attempt(name, Submission::solution_of(problem)?.text, Some(ruling))?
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

fn due(history: &History, on: Date, as_json: bool) {
    let dates = schedule::due_dates(history);
    let (due, later) = dates.split_at(dates.partition_point(|(date, _)| *date <= on));
    if as_json {
        json::print(&json::due(due));
    } else {
        terminal::out(&report::log::due(due, later.first(), on));
    }
}

impl Show {
    fn run(&self, history: &History, problem: &Problem) -> Result<()> {
        let attempt = history.attempt(&problem.name, self.number)?;
        if self.diff {
            let before = history.attempt(&problem.name, Some(attempt.number - 1)).ok();
            terminal::out(&report::log::diff(before, attempt));
        } else if self.source {
            terminal::out_exact(&attempt.source);
        } else {
            terminal::out(&report::log::row(attempt, 0));
            terminal::say(format!("\n{}", text::normalize(attempt.source.clone()).trim_end()));
        }
        Ok(())
    }
}

fn export(history: &History, problem: &Problem) -> Result<()> {
    let engine = Engine::new(&problem.root, None);
    let judge = Judge::open(&engine, problem)?;
    let source = Submission::solution_of(problem)?;
    let write_up = match problem.write_up() {
        path if path.exists() => text::read(&path)?,
        _ => templates::write_up(problem, &judge.config),
    };
    let sample =
        cases::first_sample(&judge.cases).filter(|_| problem.helper(Helper::Explain).is_some());
    let picture = sample.and_then(|case| {
        let drawn = case
            .read_input()
            .and_then(|input| judge.explain(&input, false).map_err(report::cause::error));
        let drawn = drawn
            .inspect_err(|error| terminal::warn(format!("the post has no picture: {error:#}")));
        Some((case.name.as_str(), String::from_utf8_lossy(&drawn.ok()?).into_owned()))
    });
    let test = suite::test_source(&engine, problem, &source);
    if test.verdict() != Verdict::Ac {
        terminal::warn(format!("the local test gives {}, and the post says so", test.verdict()));
    }
    let code = text::normalize(source.text);
    let post = Post {
        write_up: &write_up,
        code: &code,
        test: &test,
        attempts: &history.of(&problem.name),
        picture,
    };
    terminal::out_exact(post.markdown());
    Ok(())
}
