use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};

use super::Context;
use crate::import::scaffold::Scaffold;
use crate::import::{Draft, starter, statement, templates};
use crate::model::site::{Site, Style};
use crate::model::verdict::Status;
use crate::model::wording::{listed, shown};
use crate::paste::clipboard;
use crate::problem::url::ProblemUrl;
use crate::problem::{Catalog, Helper, Name, Problem, cases, text};
use crate::report::{changes, terminal};

/// Start a problem, or add to one; nothing of yours is overwritten
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask new https://www.acmicpc.net/problem/1000 --paste
  cargo xtask new leetcode_1 --paste        once with the statement, once with the code
  cargo xtask new leetcode_1 --statement page.txt --starter code.rs
  cargo xtask new 1000 --helper generator --helper reference")]
pub struct Args {
    /// A name such as baekjoon_1000, or a URL
    problem: String,
    /// Take the title, limits and samples from a copied statement; - is stdin
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// Take the solution's outline from LeetCode's starter code; - is stdin
    #[arg(long, value_name = "FILE")]
    starter: Option<PathBuf>,
    /// Take whichever of the two is on the clipboard
    #[arg(long)]
    paste: bool,
    /// Write a working template of a helper program; may be repeated
    #[arg(long = "helper", value_name = "HELPER")]
    helpers: Vec<Helper>,
}

/// A text and where it came from.
type Given = Option<(String, String)>;

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let catalog = context.catalog()?;
        let url = ProblemUrl::parse(&self.problem);
        let known = catalog.lookup(&self.problem)?.map(|problem| problem.name);
        let name = known.or_else(|| Name::parse(&self.problem)).or_else(|| url.as_ref()?.name());
        let site = self.site(name.as_ref(), url.as_ref())?;

        // Everything is read before anything is written, so that an error leaves nothing behind.
        let (statement, starter) = self.texts()?;
        let read =
            |(origin, text): (String, String)| statement::read(&text, site.style).context(origin);
        let mut draft = statement.map(read).transpose()?.unwrap_or_default();
        ensure!(
            starter.is_none() || site.style == Style::Function,
            "starter code is for LeetCode problems only"
        );
        let starter = starter
            .map(|(origin, text)| starter::complete(&text, site).context(origin))
            .transpose()?;
        let problem = context.root.problem(self.name(name, url.as_ref(), &mut draft)?);
        if url.is_some() {
            draft.url = Some(self.problem.trim().split('#').next().unwrap_or_default().into());
        }

        let mut scaffold = Scaffold::new(&problem);
        let written = scaffold.start(&draft, starter.as_deref());
        let written = written
            .and_then(|()| self.helpers.iter().try_for_each(|&helper| scaffold.add_helper(helper)));
        let is_unchanged = written.is_ok() && scaffold.changes.is_empty();
        terminal::say(format!(
            "{}{}",
            problem.name,
            if is_unchanged { ": nothing to add" } else { "" }
        ));
        changes::print(&scaffold.changes);
        draft.warnings.iter().for_each(terminal::warn);
        Catalog::read(&context.root)?;
        written?;
        terminal::say(format!("next: {}", self.next_step(context, &problem)?));
        Ok(Status::Fine)
    }

    fn site(&self, name: Option<&Name>, url: Option<&ProblemUrl>) -> Result<&'static Site> {
        name.map(Name::site).or(url.map(|url| url.site)).with_context(|| {
            let names = ["leetcode", "baekjoon"]
                .iter()
                .filter_map(|judge| Name::parse(&format!("{judge}_{}", self.problem)));
            let guess = Some(listed(names))
                .filter(|names| !names.is_empty())
                .map(|names| format!("; try one of {names}"));
            format!(
                "`{}` is neither a URL nor a name, which is {}{}",
                self.problem,
                Name::SHAPE,
                guess.unwrap_or_default()
            )
        })
    }

    /// The statement and the starter code.
    fn texts(&self) -> Result<(Given, Given)> {
        let read = |path: &Path| {
            let origin =
                if path == Path::new("-") { "stdin".into() } else { path.display().to_string() };
            text::read_argument(path, statement::MAX_SIZE).map(|text| (origin, text))
        };
        let mut statement = self.statement.as_deref().map(read).transpose()?;
        let mut starter = self.starter.as_deref().map(read).transpose()?;
        if self.paste {
            let text = clipboard::paste(statement::MAX_SIZE)?;
            let slot = if starter::looks_like_code(&text) { &mut starter } else { &mut statement };
            ensure!(
                slot.is_none(),
                "the clipboard holds what a flag has given already; drop one of the two"
            );
            *slot = Some(("the clipboard".into(), text));
        }
        Ok((statement, starter))
    }

    fn name(
        &self,
        name: Option<Name>,
        url: Option<&ProblemUrl>,
        draft: &mut Draft,
    ) -> Result<Name> {
        match (name, url, &draft.number) {
            (Some(name), _, Some(number))
                if name.id().parse::<u32>().is_ok() && name.id() != number =>
            {
                draft.warnings.push(format!(
                    "the statement's title is that of problem {number}, not {}",
                    name.id()
                ));
                Ok(name)
            }
            (Some(name), ..) => Ok(name),
            (None, Some(url), Some(number)) => {
                url.name_with(number).context("the title's number is no id")
            }
            (None, Some(url), None) if url.site.style == Style::Function => bail!(
                "a LeetCode URL holds no number. Add --paste or --statement with a statement that \
                 has its title line (`1. Two Sum`), or give the name, as in leetcode_1"
            ),
            _ => bail!("this URL gives no name; give one, which is {}", Name::SHAPE),
        }
    }

    fn next_step(&self, context: &Context, problem: &Problem) -> Result<String> {
        let command = |words: &[&str]| context.prompter.command(words);
        let name = problem.name.as_str();
        let solution = shown(&problem.solution());
        Ok(
            if self
                .helpers
                .iter()
                .any(|helper| matches!(helper, Helper::Generator | Helper::Reference))
            {
                format!("fit the helper to the problem, then `{}`", command(&["stress", name]))
            } else if cases::find(problem)?.is_empty() {
                format!("copy the statement, then `{}`", command(&["new", name, "--paste"]))
            } else if templates::awaits_starter(problem) {
                format!("copy the Rust starter code, then `{}`", command(&["new", name, "--paste"]))
            } else {
                format!("write {solution}, then `{}`", command(&["test", name]))
            },
        )
    }
}
