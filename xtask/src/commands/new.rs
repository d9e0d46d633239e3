use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use xtask_import::scaffold::Scaffold;
use xtask_import::starter::{self, Starter};
use xtask_import::templates;
use xtask_judge::{Engine, Judge, Submission};
use xtask_language::Source;
use xtask_model::site::{Site, Style};
use xtask_model::text;
use xtask_model::text::wording::shown;
use xtask_model::verdict::Status;
use xtask_statement::{Draft, is_same_title, page, without_copyright};
use xtask_workspace::languages::RUST;
use xtask_workspace::url::ProblemUrl;
use xtask_workspace::{Helper, Name, Problem, cases};

use super::Context;
use crate::clipboard;
use crate::report::{changes, terminal};

/// Start a problem, or add to one; nothing of yours is overwritten
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask new https://www.acmicpc.net/problem/1000 --paste
  cargo xtask new leetcode_1 --paste        once with the statement, once with the code
  cargo xtask new leetcode_1 --statement page.txt --starter code.rs
  cargo xtask new baekjoon_1000 --lang python
  cargo xtask new 1000 --helper generator --helper reference")]
pub struct Args {
    /// A name such as baekjoon_1000, or a URL
    problem: String,
    /// Take the title, limits and samples from a copied statement; - is stdin
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// Take the solution's outline from the site's starter code; - is stdin
    #[arg(long, value_name = "FILE")]
    starter: Option<PathBuf>,
    /// Take whichever of the two is on the clipboard
    #[arg(long)]
    paste: bool,
    /// Replace the samples that differ from the statement's; the old ones move to target/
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

/// A statement or starter code, and where it came from.
struct Text {
    origin: String,
    content: String,
}

impl Text {
    fn from_file(path: &Path) -> Result<Self> {
        Ok(Self { origin: text::origin(path), content: text::read_argument(path, page::MAX_SIZE)? })
    }

    fn read_with<T>(self, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        read(&without_copyright(self.content)).context(self.origin)
    }
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let url = ProblemUrl::parse(&self.problem);
        ensure!(
            url.as_ref().is_none_or(ProblemUrl::is_of_a_problem),
            "this is the URL of a contest or some other page; give one problem's, or use `listen`"
        );
        let known = context.catalog()?.lookup(&self.problem)?.map(|problem| problem.name);
        let name = known.or_else(|| Name::parse(&self.problem)).or_else(|| url.as_ref()?.name());
        let site = name.as_ref().map(Name::site).or(url.as_ref().map(|url| url.site));

        // Everything is read before anything is written, so that an error leaves nothing behind.
        let (mut draft, starter) =
            self.read(context, site.with_context(|| not_a_problem(&self.problem))?)?;
        let problem = context.root.problem(settle_name(name, url.as_ref(), &mut draft)?);
        if url.is_some() {
            draft.url = Some(self.problem.trim().into());
        }

        if let (Some(old), Some(new)) = (problem.config()?.title, &draft.title)
            && !is_same_title(&old, new)
        {
            draft.warnings.push(format!(
                "the statement's title is `{new}`, and {}'s is `{old}`",
                problem.name
            ));
        }

        let language = starter.as_ref().map(|it| it.language.facts().name).or(context
            .root
            .languages
            .chosen
            .as_deref());
        let site = problem.site();
        ensure!(
            site.takes_rust || language != Some(RUST),
            "{} takes no Rust; choose cpp, python or java with --lang",
            site.title
        );
        if let Some(path) = problem.solution().filter(|path| starter.is_none() && !path.exists()) {
            templates::solution(&problem, &path)?;
        }

        let (mut scaffold, before) = (Scaffold::new(&problem), problem.config()?);
        if self.replace_samples {
            ensure!(!draft.samples.is_empty(), "--replace-samples needs a statement");
            scaffold.set_aside_other_samples(&draft.samples)?;
        }
        let written = scaffold.start(&draft, starter.as_ref(), &self.helpers);
        let written = written.and_then(|()| scaffold.add_write_up(&before));
        if written.is_ok() && (starter.is_some() || !draft.samples.is_empty()) {
            let unusable = check_callable(&problem, starter.as_ref()).err();
            draft.warnings.extend(
                unusable.map(|why| format!("this problem cannot be tested as it is: {why:#}")),
            );
        }
        changes::print(&problem, &scaffold.changes, &draft.warnings);
        written.and(context.finish_writing())?;
        terminal::say(format!("next: {}", self.next_step(context, &problem)?));
        Ok(Status::Fine)
    }

    /// What the statement says, and the completed starter code.
    fn read(&self, context: &Context, site: &Site) -> Result<(Draft, Option<Starter>)> {
        let mut statement = self.statement.as_deref().map(Text::from_file).transpose()?;
        let mut starter = self.starter.as_deref().map(Text::from_file).transpose()?;
        if self.paste {
            let content = clipboard::paste(page::MAX_SIZE)?;
            let slot = if starter::language_of(&content).is_some() {
                &mut starter
            } else {
                &mut statement
            };
            ensure!(
                slot.is_none(),
                "the clipboard holds what a flag has given; drop one of the two"
            );
            *slot = Some(Text { origin: "the clipboard".into(), content });
        }
        let draft = statement.map(|text| text.read_with(|it| page::read(it, site.style)));
        let code = starter.map(|text| {
            text.read_with(|it| Starter::read(&context.root, site, it, self.starter.as_deref()))
        });
        Ok((draft.transpose()?.unwrap_or_default(), code.transpose()?))
    }

    fn next_step(&self, context: &Context, problem: &Problem) -> Result<String> {
        let name = problem.name.as_str();
        let is_for_stress = |helper| self.helpers.contains(&helper);
        let (task, command): (String, &[&str]) =
            if [Helper::Generator, Helper::Reference, Helper::Constraints]
                .into_iter()
                .any(is_for_stress)
            {
                ("fit the helper to the problem".into(), &["stress", name])
            } else if problem.config()?.interactive && problem.helper(Helper::Interactor).is_none()
            {
                ("start on the judge's side".into(), &["new", name, "--helper", "interactor"])
            } else if problem.config()?.interactive && cases::find(problem)?.is_empty() {
                ("fit the interactor to the problem".into(), &["add", name, "--input", "FILE"])
            } else if cases::find(problem)?.is_empty() {
                ("copy the statement".into(), &["new", name, "--paste"])
            } else if templates::awaits_starter(problem) {
                ("copy the starter code".into(), &["new", name, "--paste"])
            } else {
                (
                    format!(
                        "write {}",
                        problem.solution().map_or("the solution".into(), |path| shown(&path))
                    ),
                    &["test", name],
                )
            };
        Ok(format!("{task}, then `{}`", context.command_line.with(command)))
    }
}

/// Whether a driver can call the solution's function with the first case.
fn check_callable(problem: &Problem, starter: Option<&Starter>) -> Result<()> {
    let path = starter
        .map_or_else(|| problem.solution(), |it| problem.solution_in(it.language.facts().name));
    let source = path.and_then(|path| Source::solution(&problem.root, &path).ok());
    let Some(source) =
        source.filter(|it| problem.site().style == Style::Function && !it.awaits_starter())
    else {
        return Ok(());
    };
    let engine = Engine::new(&problem.root, None);
    let judge = Judge::open(&engine, problem)?;
    let signature = templates::signature_of(&judge, &Submission::Source(source))?;
    let Some(case) = cases::first_sample(&judge.cases) else { return Ok(()) };
    signature.request(&case.read_input()?).map(drop).with_context(|| case.name.clone())
}

fn not_a_problem(given: &str) -> String {
    match Name::parse(&format!("leetcode_{given}")) {
        Some(name) => {
            format!("`{given}` does not say which judge; try `{name}` or `baekjoon_{given}`")
        }
        None => format!("`{given}` is neither a URL nor a name, which is {}", Name::SHAPE),
    }
}

/// The name, which for a LeetCode URL comes from the statement's title.
fn settle_name(name: Option<Name>, url: Option<&ProblemUrl>, draft: &mut Draft) -> Result<Name> {
    if let Some(name) = name {
        let id = name.id();
        let other =
            draft.number.as_ref().filter(|number| id.parse::<u32>().is_ok() && id != *number);
        draft
            .warnings
            .extend(other.map(|other| format!("the statement is of problem {other}, not {id}")));
        return Ok(name);
    }
    match url.filter(|url| url.site.prefix == "leetcode") {
        Some(url) => draft.number.as_ref().and_then(|number| url.name_with(number)).context(
            "a LeetCode URL holds no number. Add --paste or --statement with a statement that has \
             its title line (`1. Two Sum`), or give the name, as in leetcode_1",
        ),
        None => bail!("this URL gives no name; give one, which is {}", Name::SHAPE),
    }
}
