use std::io::IsTerminal;

use jiff::civil::Date;
use xtask_model::verdict::Status;
use xtask_practice::topic::Filter;
use xtask_practice::{ProblemHistory, schedule, spelling, today};

use crate::report::{self, json, terminal};

/// How many problems a terminal is shown.
const SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// The day to look from [default: today]
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = spelling::date)]
    on: Option<Date>,
    /// Only the problems with this tag
    #[arg(long, value_name = "WORD")]
    tag: Option<String>,
    /// Only those whose difficulty starts with this: gold finds Gold V
    #[arg(long, value_name = "WORD")]
    difficulty: Option<String>,
    /// On a terminal, list more than the first ten
    #[arg(long)]
    all: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, problems: Vec<ProblemHistory>) -> Status {
        let status = report::log::print_faults(&problems);
        let filter = Filter { tag: self.tag, difficulty: self.difficulty };
        let (wanted, others): (Vec<_>, Vec<_>) =
            problems.into_iter().partition(|problem| filter.admits(&problem.about));
        if wanted.is_empty() && !others.is_empty() {
            terminal::note(report::log::no_match(&filter, &others));
        }

        let on = self.on.unwrap_or_else(today);
        let mut due = schedule::due_dates(&wanted);
        let later = due.split_off(due.partition_point(|(date, _)| *date <= on));
        schedule::put_practised_first(&mut due);
        if self.json {
            json::print(&json::due(&due));
        } else {
            let shown =
                if self.all || !std::io::stdout().is_terminal() { due.len() } else { SHOWN };
            terminal::out(&report::log::due(&due, shown, later.first(), on));
        }
        status
    }
}
