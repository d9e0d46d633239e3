use anyhow::Result;
use xtask_judge::submit::PasteCheck;
use xtask_judge::{Engine, Judge, Submission, suite};
use xtask_language::Source;
use xtask_model::text::visible::safe;
use xtask_model::verdict::Status;
use xtask_practice::{Journal, Work};
use xtask_stress::{Budget, Checked, Findings, Options, Summary};
use xtask_workspace::Problem;

use super::context::{Context, note_passed_over};
use super::flags::random_seed;
use crate::clipboard::{self, Copied};
use crate::report::test::TestReport;
use crate::report::ticker::Ticker;
use crate::report::{self, cause, paste, terminal};

/// Test a solution, check that it will paste, copy it, and log the attempt
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask copy 909
  cargo xtask copy 16928 --stdout --no-log > answer.rs")]
pub struct Args {
    problem: String,
    /// Print the source, and nothing else, in place of copying it
    #[arg(long)]
    stdout: bool,
    /// Copy even if a case, the paste check or the search fails
    #[arg(long)]
    force: bool,
    /// Do not record an attempt
    #[arg(long)]
    no_log: bool,
    /// Skip the short look for an input that breaks it
    #[arg(long)]
    no_stress: bool,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let problem = context.problem(&self.problem)?;
        // Read once, so that what is tested, copied and logged is one text.
        let source = Submission::solution_of(&problem)?;
        note_passed_over(std::slice::from_ref(&problem));
        let engine = Engine::new(&context.root, None);
        let mut status = self.test_and_check(context, &engine, &problem, &source);
        // The search's report is printed last, where the user will see it.
        let mut search_report = String::new();
        if !self.no_stress && status == Status::Fine {
            (status, search_report) = self.stress(context, &engine, &problem, &source)?;
        }
        if status != Status::Fine {
            self.report(&std::mem::take(&mut search_report));
            if !self.force {
                terminal::error("nothing was copied; fix the above, or pass --force");
                return Ok(status);
            }
            terminal::warn("copying in spite of the above, because of --force");
        }

        if self.stdout {
            terminal::out_exact(source.pasted_text());
        } else {
            let label = source.label();
            self.tell(match clipboard::copy(source.pasted_text())? {
                Copied::Confirmed { tool } => format!("copied {label} with {tool}"),
                Copied::InTmux => format!(
                    "copied {label} to tmux's buffer, which passes it on if the terminal allows"
                ),
                Copied::Unconfirmed => {
                    format!("{label} sent, unconfirmed: it went to the terminal over OSC 52")
                }
            });
        }
        if let Some(url) = problem.config().ok().and_then(|config| problem.url(&config)) {
            self.tell(format!("paste it at {url}"));
        }
        if !self.no_log {
            self.record(context, &problem, &source)?;
        }
        self.report(&search_report);
        Ok(Status::Fine)
    }

    /// With `--stdout`, only the source goes to stdout.
    fn report(&self, styled: &str) {
        if self.stdout { terminal::aside(styled) } else { terminal::out(styled) }
    }

    fn tell(&self, line: String) {
        self.report(&(safe(line) + "\n"));
    }

    fn test_and_check(
        &self,
        context: &Context,
        engine: &Engine,
        problem: &Problem,
        source: &Source,
    ) -> Status {
        let result =
            Ticker::run("building and testing", |_| suite::test_source(engine, problem, source));
        let report = TestReport {
            command_line: context.command_line.clone(),
            flags: Vec::new(),
            verbose: false,
            name_width: 0,
        };
        cause::print_strays(&result.strays);
        self.report(&report.problem(&result));

        let check =
            Ticker::run("checking that it will paste", |_| PasteCheck::of(engine, source, &result));
        paste::print(source, &check);
        let pastes = if check.refuses() { Status::Rejected } else { Status::Fine };
        if result.may_be_right() {
            terminal::warn(
                "the answers differ from the cases', but the problem allows many, so they may be right",
            );
            return pastes;
        }
        result.verdict().status().max(pastes)
    }

    /// Runs a short search, and gives its report. Only a certain finding stops the copy.
    fn stress(
        &self,
        context: &Context,
        engine: &Engine,
        problem: &Problem,
        source: &Source,
    ) -> Result<(Status, String)> {
        let options = Options {
            submission: Submission::Source(source.clone()),
            ..Options::new(random_seed(), Budget::Glance)
        };
        let (judge, mut findings) =
            (Judge::new(context.task_with_log(engine, problem)?), Findings::default());
        if xtask_stress::has_inputs(problem) || judge.task.takes_no_input() {
            findings = super::stress::search(context, &judge, &options);
        } else {
            findings.summary.checked = Checked::nothing();
        }
        if let Some(failure) = findings.failure.take() {
            terminal::note(format!("stress was skipped: {}", cause::describe(&failure)));
            findings.summary = Summary::default();
        }
        let (mut status, mut evidence) = (Status::Fine, String::new());
        if let Some(found) = &findings.counterexample {
            let path = super::stress::write_counterexample(problem, &found.case, options.seed)?;
            evidence = report::stress::counterexample(found, &findings.summary, &path, &[]);
            if found.is_certain() {
                status = Status::Rejected;
            } else {
                terminal::note(format!("stress found a possible {}", found.outcome.verdict()));
            }
        }
        let (command_line, seed) = (&context.command_line, options.seed);
        Ok((status, report::stress::report(command_line, problem, seed, &findings, &evidence)))
    }

    fn record(&self, context: &Context, problem: &Problem, source: &Source) -> Result<()> {
        let mut journal = Journal::open(&context.root)?;
        context.warn_of_skipped(&journal.history);
        let attempt = match journal.pending(&problem.name) {
            Some(same) if same.work.source == source.pasted_text() => {
                format!("attempt {} has this source already", same.number)
            }
            _ => {
                let work = Work::of(source.language_name(), source.pasted_text());
                format!("logged attempt {}", journal.add_attempt(&problem.name, work, None)?.number)
            }
        };
        let settle =
            context.command_line.with(&["log", "add", problem.name.as_str(), "--verdict", "AC"]);
        self.tell(format!("{attempt}; give it the judge's verdict, as in `{settle}`"));
        Ok(())
    }
}
