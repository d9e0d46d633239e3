use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use xtask_judge::suite::{self, TestEvent, TestOptions};
use xtask_model::text::wording::{listed, suggestion};
use xtask_model::verdict::{Status, Verdict};
use xtask_workspace::languages::SETTINGS_FILE;
use xtask_workspace::watch::Watcher;
use xtask_workspace::{Catalog, Problem, Root, cases};

use super::context::Context;
use super::flags::{Jobs, Judging};
use crate::report::terminal::{self, ProgressLine};
use crate::report::test::{TestReport, summary};
use crate::report::{cause, json};

/// Judge solutions on every case
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask test
  cargo xtask test 909 --case sample-1
  cargo xtask test 16928 --run 'python3 answer.py'
  cargo xtask test 909 --watch")]
pub struct Args {
    /// Names, ids, paths or URLs [default: all problems]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Only this case, or the cases in this folder; may be repeated
    #[arg(long = "case", value_name = "NAME")]
    cases: Vec<String>,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    jobs: Jobs,
    /// Test again whenever a solution, its cases or the settings change
    #[arg(long, conflicts_with = "json")]
    watch: bool,
    /// Also check the test data against the validator or constraints.txt, the reference and wrong/
    #[arg(long)]
    verify: bool,
    /// List every case, with its time, its memory and its debug prints
    #[arg(long, short)]
    verbose: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let problems = self.select(&context.catalog()?)?;
        if self.watch { self.watch(context, problems) } else { self.test(context, &problems) }
    }

    /// The problems that were named, without those that lack every case that was named.
    fn select(&self, catalog: &Catalog) -> Result<Vec<Problem>> {
        let mut problems = catalog.select(&self.problems)?;
        if !self.cases.is_empty() {
            problems = self.with_named_cases(problems)?;
        }
        let replaces_solution = self.judging.file.is_some() || self.judging.run.is_some();
        ensure!(
            !replaces_solution || problems.len() == 1,
            "--file and --run judge one problem; name it"
        );
        Ok(problems)
    }

    fn with_named_cases(&self, problems: Vec<Problem>) -> Result<Vec<Problem>> {
        let (mut kept, mut all_cases) = (Vec::new(), Vec::new());
        for problem in &problems {
            let cases = cases::find(problem)?;
            // Borrowed cases are made only when the problem is tested.
            if cases.is_empty() && problem.borrows() && problems.len() == 1 {
                return Ok(problems);
            }
            if cases.iter().any(|case| case.is_among(&self.cases)) {
                kept.push(problem.clone());
            }
            all_cases.extend(cases);
        }
        for name in &self.cases {
            let nearest = || suggestion(name, all_cases.iter().map(|case| case.name.as_str()));
            let exists = all_cases.iter().any(|case| case.is_named(name));
            ensure!(exists, "there is no case `{name}`{}", nearest());
        }
        ensure!(
            self.problems.is_empty() || kept.len() == problems.len(),
            "only some of these problems have that case; name those that do, or none"
        );
        Ok(kept)
    }

    fn test(&self, context: &Context, problems: &[Problem]) -> Result<Status> {
        let started = Instant::now();
        let options = TestOptions {
            submission: self.judging.submission(&context.root, problems)?,
            cases: self.cases.clone(),
            time_limit_ms: self.judging.time_limit_ms,
            memory_limit_mb: self.judging.memory_limit_mb,
            verify: self.verify,
        };
        let name_widths = problems.iter().map(|problem| problem.name.as_str().len());
        let report = TestReport {
            command_line: context.command_line.clone(),
            flags: self.judging.words(),
            verbose: self.verbose,
            name_width: name_widths.max().unwrap_or(0),
        };
        let mut progress = ProgressLine::new();
        let engine = self.jobs.engine(&context.root);
        let results = suite::test(&engine, problems, &options, |event| match event {
            TestEvent::Progress { doing, done, total } => {
                progress.show(|| format!("{doing} {done}/{total}"))
            }
            TestEvent::Finished(result) => {
                cause::print_strays(&result.strays);
                if !self.json {
                    terminal::out(&report.problem(result));
                }
            }
        });
        if self.json {
            json::print(&json::test(&results));
        } else {
            terminal::out(&summary(&results, started.elapsed()));
        }
        Ok(Verdict::overall(results.iter().map(|result| result.verdict())).status())
    }

    fn watch(&self, context: &Context, mut problems: Vec<Problem>) -> Result<Status> {
        let root = &context.root;
        let named = self.judging.files();
        let shared = [&named[..], &[root.common(), root.path().join(SETTINGS_FILE)]].concat();
        let everywhere = [&shared[..], &[root.solutions(), root.testdata()]].concat();
        let mut watcher = Watcher::new(&everywhere);
        terminal::start_watched_run();
        self.test(context, &problems)?;
        if self.judging.run.is_some() {
            let names = listed(named.iter().map(|path| path.display()));
            terminal::note(format!(
                "of what the command reads, only the files that it names are watched: {}",
                if names.is_empty() { "none" } else { &names }
            ));
        }
        terminal::note("watching for changes; Ctrl-C stops");
        let mut latest = problems.first().cloned();
        loop {
            // The problem that is being worked on is also listed alone, so it is looked at more often.
            let near = latest
                .iter()
                .flat_map(|problem| problem.solutions().into_iter().chain([problem.folder()]));
            let paths = watcher.wait(&near.chain(everywhere.clone()).collect::<Vec<_>>());
            let command_line = context.command_line.clone();
            let context = match Root::open(Some(root.path()), command_line.language.as_deref()) {
                Ok(root) => &Context { root, command_line },
                Err(error) => {
                    terminal::error(format!("{error:#}"));
                    continue;
                }
            };
            // In the middle of a save a file may be missing, which is no reason to stop.
            match Catalog::read(&context.root).and_then(|all| self.select(&all)) {
                Ok(selected) => problems = selected,
                Err(_) => problems.iter_mut().for_each(|old| old.root = context.root.clone()),
            }
            let affects = |path: &PathBuf, problem: &Problem| {
                problem.owns(path) || shared.iter().any(|place| path.starts_with(place))
            };
            let mut changed = problems.clone();
            changed.retain(|problem| paths.iter().any(|path| affects(path, problem)));
            if !changed.is_empty() {
                terminal::out("\n");
                terminal::start_watched_run();
                if let Err(error) = context.finish_writing().and(self.test(context, &changed)) {
                    terminal::error(format!("{error:#}"));
                }
                latest = changed.pop();
            }
        }
    }
}
