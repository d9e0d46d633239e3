//! Whether a statement is of the problem that it was given for. A clipboard is often stale.

use anyhow::{Result, bail, ensure};
use xtask_model::text::wording::shown;
use xtask_statement::{Draft, is_same_title, regex, split_letter};
use xtask_workspace::index::CaseIndex;
use xtask_workspace::url::ProblemUrl;
use xtask_workspace::{Name, Problem};

const COPY_AGAIN: &str = "Nothing was written; copy the right statement";

/// Fails if the statement's number or title is another problem's. `others` are the root's problems.
pub fn check(problem: &Problem, draft: &Draft, others: &[Problem]) -> Result<()> {
    let name = &problem.name;
    if let Some(number) = &draft.number
        && has_the_sites_id(name)
    {
        let is_its_own =
            number.trim_start_matches('0').eq_ignore_ascii_case(name.id().trim_start_matches('0'));
        ensure!(
            is_its_own,
            "this is the statement of problem {number}, not of {name}. {COPY_AGAIN}"
        );
        // A problem may have been renamed or translated, so its title is not checked.
        return Ok(());
    }
    let Some(title) = &draft.title else { return Ok(()) };
    let config = problem.config()?;
    if let Some(own) = &config.title {
        ensure!(
            is_same_title(own, title),
            "this is the statement of `{title}`, and {name} is `{own}`. {COPY_AGAIN}, or if it is \
             the right one, set that `title` in {}",
            shown(&problem.config_path())
        );
        return Ok(());
    }
    if let (Some(letter), _) = split_letter(title)
        && let Some(own) = letter_of(name, draft.url.as_ref().or(config.url.as_ref()))
    {
        ensure!(
            letter.replace("Ex", "H") == own,
            "this is the statement of `{title}`, and {name} is task {own}. {COPY_AGAIN}"
        );
    }
    if let Some(owner) =
        others.iter().find(|other| other.name != *name && is_of(other, title, draft))
    {
        bail!(
            "this is the statement of {}, `{title}`, not of {name}. {COPY_AGAIN}, or if the two \
             share it, leave out its title",
            owner.name
        );
    }
    Ok(())
}

/// A LeetCode URL spells the title, in English.
pub fn check_slug(url: &ProblemUrl, draft: &Draft) -> Result<()> {
    let (Some(slug), Some(title)) = (url.slug(), &draft.title) else { return Ok(()) };
    let letters =
        |text: &str| text.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let is_translated = title.contains(|c: char| c.is_alphabetic() && !c.is_ascii());
    ensure!(
        is_translated || letters(slug) == letters(title),
        "this is the statement of `{title}`, and the URL is of `{slug}`. {COPY_AGAIN}, or if the \
         problem was renamed, give its name in place of the URL, as in leetcode_1"
    );
    Ok(())
}

/// Whether a name's id is one that the site gave, and not one that the user made up.
fn has_the_sites_id(name: &Name) -> bool {
    matches!(name.site().prefix, "atcoder" | "codeforces")
        || regex!(r"(?i)^(?:\d+|(?:LC[RPS]|interview|offer)-.+)$").is_match(name.id())
}

/// The letter that the problem's page has before its title, where its name shows that.
fn letter_of(name: &Name, url: Option<&String>) -> Option<String> {
    if name.site().prefix == "codeforces" {
        return Some(regex!(r"^\d+([A-Za-z]\d?)$").captures(name.id())?[1].to_uppercase());
    }
    // Early ARCs have other letters than their ids, and so has a task that another contest reuses.
    let found =
        regex!(r"^(a[bg]c\d+|arc(?:10[4-9]|1[1-9]\d|[2-9]\d\d))_([a-z])$").captures(name.id())?;
    let is_in_own_contest = url.is_none_or(|url| url.contains(&format!("/{}/", &found[1])));
    if is_in_own_contest { Some(found[2].to_uppercase()) } else { None }
}

/// Whether a statement is of `problem`. Problems may share a title, so the samples must match too.
fn is_of(problem: &Problem, title: &str, draft: &Draft) -> bool {
    let own = problem.config().ok().and_then(|config| config.title);
    if !own.is_some_and(|own| is_same_title(&own, title)) {
        return false;
    }
    let Ok(index) = CaseIndex::of(problem) else { return false };
    draft.samples.iter().all(|sample| {
        index.with_input(&sample.input).is_some_and(|twin| index.expects(twin, &sample.expected))
    })
}
