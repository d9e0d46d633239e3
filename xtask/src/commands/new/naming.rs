//! Which problem `new` was asked for, where the root does not have it yet.

use anyhow::{Context, Result, bail};
use xtask_import::identity;
use xtask_statement::Draft;
use xtask_workspace::archive::{ARCHIVES, ArchiveFacts};
use xtask_workspace::languages::SETTINGS_FILE;
use xtask_workspace::url::ProblemUrl;
use xtask_workspace::{Name, Root};

/// A LeetCode URL holds no number, so only a clone can tell its name.
pub fn of_url(root: &Root, url: &ProblemUrl) -> Option<Name> {
    match url.slug() {
        Some(slug) => url.name_with(root.ids_by_slug(url.site).get(slug)?),
        None => url.name(),
    }
}

/// The name for a LeetCode URL, from the statement's title.
pub fn of_statement(root: &Root, url: Option<&ProblemUrl>, draft: &Draft) -> Result<Name> {
    let Some(url) = url.filter(|url| url.slug().is_some()) else {
        bail!("this URL gives no name; give one, which is {}", Name::SHAPE);
    };
    identity::check_slug(url, draft)?;
    let name = draft.number.as_ref().and_then(|number| url.name_with(number));
    name.with_context(|| {
        format!(
            "a LeetCode URL holds no number. Add --paste or --statement with a statement that has \
             its title line (`1. Two Sum`), or give the name, as in leetcode_1{}",
            advice_on_clone(root, url)
        )
    })
}

fn advice_on_clone(root: &Root, url: &ProblemUrl) -> String {
    let mut archives = ARCHIVES.into_iter().map(|archive| archive.facts());
    let Some(ArchiveFacts { name, repository, setting, usual_path, .. }) =
        archives.find(|facts| facts.site == url.site.prefix)
    else {
        return String::new();
    };
    if root.clone_for(url.site).is_some() {
        return format!(". The clone of {name} has no problem with this URL");
    }
    format!(
        ". The URL is enough once you clone {repository}, and put `{setting} = \"{usual_path}\"` \
         in {SETTINGS_FILE}"
    )
}

pub fn not_a_problem(given: &str) -> String {
    match Name::parse(&format!("leetcode_{given}")) {
        Some(name) => {
            format!("`{given}` does not say which judge; try `{name}` or `baekjoon_{given}`")
        }
        None => format!("`{given}` is neither a URL nor a name, which is {}", Name::SHAPE),
    }
}
