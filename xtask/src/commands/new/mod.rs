mod naming;
mod next_step;
mod pasted;

use anyhow::{Context as _, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use xtask_import::identity;
use xtask_import::scaffold::{Change, Scaffold};
use xtask_import::starter::Starter;
use xtask_import::templates::{self, Template};
use xtask_judge::{checker_template, signature_of};
use xtask_language::Source;
use xtask_model::site::Style;
use xtask_model::verdict::Status;
use xtask_statement::Draft;
use xtask_workspace::languages::RUST;
use xtask_workspace::url::ProblemUrl;
use xtask_workspace::{Helper, Name, Problem, cases};

use super::context::Context;
use crate::report::{changes, terminal};

/// Start a problem, or add to one; nothing of yours is overwritten
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask new https://www.acmicpc.net/problem/1000 --paste
  cargo xtask new leetcode_1                from a clone, if .xtask.toml sets one
  cargo xtask new leetcode_1 --paste        once with the statement, once with the code
  cargo xtask new leetcode_1 --statement page.txt --starter code.rs
  cargo xtask new baekjoon_1000 --lang python
  cargo xtask new 1000 --helper generator --helper reference")]
pub struct Args {
    /// A name such as baekjoon_1000, or a URL
    problem: String,
    #[command(flatten)]
    texts: pasted::Texts,
    /// Replace the samples that differ from the statement's; the old ones are kept, hidden
    #[arg(long)]
    replace_samples: bool,
    /// Write a working template of a helper program; may be repeated
    #[arg(long = "helper", value_name = "HELPER", value_parser = helper_parser())]
    helpers: Vec<Helper>,
}

fn helper_parser() -> impl TypedValueParser<Value = Helper> {
    PossibleValuesParser::new(Helper::ALL.map(Helper::stem))
        .try_map(|stem| Helper::from_stem(&stem).ok_or("there is no such helper"))
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let url = ProblemUrl::parse(&self.problem);
        ensure!(
            url.as_ref().is_none_or(ProblemUrl::is_of_a_problem),
            "this is the URL of a contest or some other page; give one problem's, or use `listen`"
        );
        let (root, catalog) = (&context.root, context.catalog()?);
        let name = match catalog.lookup(&self.problem)? {
            Some(existing) => Some(existing.name),
            None => Name::parse(&self.problem).or_else(|| naming::of_url(root, url.as_ref()?)),
        };
        let site = match (&name, &url) {
            (Some(name), _) => name.site(),
            (None, Some(url)) => url.site,
            (None, None) => bail!(naming::not_a_problem(&self.problem)),
        };

        // Everything is read before anything is written, so that an error leaves nothing behind.
        let known = name.map(|name| root.problem(name));
        let (mut draft, starter) = self.texts.read(root, site, known.as_ref())?;
        let starter = starter.as_ref();
        let problem = match known {
            Some(problem) => problem,
            None => root.problem(naming::of_statement(root, url.as_ref(), &draft)?),
        };
        if url.is_some() {
            draft.url = Some(self.problem.trim().into());
        }
        identity::check(&problem, &draft, &catalog.problems)?;
        draft.interactive |= self.helpers.contains(&Helper::Interactor);
        self.check(&problem, &mut draft, starter)?;

        let mut scaffold = Scaffold::new(&problem);
        let written = self.write(&problem, &mut scaffold, &draft, starter);
        if !scaffold.has_settled_checker() {
            draft.warnings.append(&mut draft.checker_advice);
        }
        let is_started = scaffold.changes.iter().any(|change| matches!(change, Change::Started(_)));
        let has_new_code_or_cases = starter.is_some() || is_started || !draft.samples.is_empty();
        if written.is_ok()
            && has_new_code_or_cases
            && let Err(why) = check_callable(&problem, starter)
        {
            draft.warnings.push(format!("this problem cannot be tested as it is: {why:#}"));
        }
        changes::print(&problem, &scaffold.changes, &draft.warnings);
        written.and(context.finish_writing())?;
        changes::print_borrowing(&problem, &scaffold.changes);
        let next = next_step::describe(&context.command_line, &problem, &self.helpers)?;
        terminal::say(format!("next: {next}"));
        Ok(Status::Fine)
    }

    /// Finds the errors that would stop the writing halfway, and adds to the draft's warnings.
    fn check(&self, problem: &Problem, draft: &mut Draft, starter: Option<&Starter>) -> Result<()> {
        let (name, site) = (&problem.name, problem.site());
        draft.warnings.extend(starter.and_then(|starter| starter.caveat(site)));
        let chosen = problem.root.languages.chosen.as_deref();
        ensure!(
            site.takes_rust || starter.map(Starter::language_name).or(chosen) != Some(RUST),
            "{} takes no Rust; choose cpp, python or java with --lang",
            site.title
        );
        ensure!(
            !self.replace_samples || !draft.samples.is_empty(),
            "--replace-samples needs a statement with an example"
        );
        ensure!(
            site.style == Style::Function || !self.helpers.contains(&Helper::Adapter),
            "an adapter is for a problem that calls a function, and {name} reads stdin"
        );
        if starter.is_none()
            && let Some(path) = problem.solution()
            && !path.exists()
        {
            templates::solution(problem, &path)?;
        }
        Ok(())
    }

    fn write(
        &self,
        problem: &Problem,
        scaffold: &mut Scaffold,
        draft: &Draft,
        starter: Option<&Starter>,
    ) -> Result<()> {
        let before = problem.config()?;
        if self.replace_samples {
            scaffold.replace_samples(draft)?;
        }
        scaffold.start(draft, starter)?;
        // Starter code may be in another language than the solution that was there before.
        let named_solution =
            starter.and_then(|starter| problem.solution_in(starter.language_name()));
        let problem = &Problem { named_solution, ..problem.clone() };
        for &helper in &self.helpers {
            let is_drafted = helper == Helper::Constraints && draft.constraints.is_some();
            if !is_drafted {
                scaffold.add_helper(helper, problem.solution(), || template(problem, helper))?;
            }
        }
        scaffold.add_write_up(&before)
    }
}

fn template(problem: &Problem, helper: Helper) -> Result<Template> {
    let solution = || templates::current_solution(problem);
    if helper == Helper::Checker && problem.site().style == Style::Function {
        let text = checker_template(problem, &solution()?)?;
        return Ok(Template { path: problem.helper_path(helper), text });
    }
    templates::helper(problem, helper, || signature_of(problem, &solution()?))
}

/// Whether a driver can call the solution's function with the first case.
fn check_callable(problem: &Problem, starter: Option<&Starter>) -> Result<()> {
    let path = match starter {
        Some(starter) => problem.solution_in(starter.language_name()),
        None => problem.solution(),
    };
    let Some(Ok(source)) = path.map(|path| Source::solution(&problem.root, &path)) else {
        return Ok(());
    };
    if problem.site().style == Style::Stdin || source.awaits_starter() {
        return Ok(());
    }
    let signature = signature_of(problem, &source)?;
    if let Some(case) = cases::first_sample(&cases::find(problem)?) {
        signature.request(&case.read_input()?).with_context(|| case.name.clone())?;
    }
    Ok(())
}
