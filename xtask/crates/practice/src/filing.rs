//! Which problem an imported LeetCode solution belongs to.
//!
//! Some versions of LeetHub write LeetCode's internal id in place of a problem's number:
//! `0792-binary-search` is problem 704. Only the slug, `binary-search`, is sure. So the slug is
//! looked for among the root's problems, at an import and again whenever the log is read.
//! A clone knows every slug, but it takes too long to ask at each reading of the log.

use std::cell::OnceCell;
use std::collections::HashMap;

use xtask_model::site::Site;
use xtask_model::text::letters;
use xtask_workspace::{Catalog, Name, Root};

use crate::About;

/// Below this, an internal id is the problem's number too.
const FIRST_DOUBTFUL_ID: u32 = 500;

/// Whether a name's number could be the internal id of another problem.
pub fn may_be_internal_id(name: &Name) -> bool {
    name.id().parse::<u32>().is_ok_and(|number| number >= FIRST_DOUBTFUL_ID)
}

/// The name for a problem whose number is not known.
pub fn name_by_slug(slug: &str) -> Option<Name> {
    Name::parse(&format!("leetcode_{slug}"))
}

/// Finds the right name for an imported solution, from the root's own LeetCode problems.
pub struct Filing {
    root: Root,
    problems: Vec<Identity>,
    ids_in_clone: OnceCell<HashMap<String, String>>,
}

struct Identity {
    name: Name,
    slug: Option<String>,
    /// Only the title's letters and digits, which are the same as the slug's.
    title: Option<String>,
}

impl Filing {
    pub fn of(root: &Root) -> Self {
        let mut problems = Vec::new();
        for problem in Catalog::read(root).map(|catalog| catalog.problems).unwrap_or_default() {
            if problem.site().prefix == "leetcode" {
                let own = match problem.config() {
                    Ok(config) => {
                        About { title: config.title, url: config.url, ..About::default() }
                    }
                    Err(_) => About::default(),
                };
                // A translated title says nothing of the slug.
                let title = own.title.as_deref().filter(|title| title.is_ascii()).map(letters);
                problems.push(Identity { slug: own.slug(), title, name: problem.name });
            }
        }
        Self { root: root.clone(), problems, ids_in_clone: OnceCell::new() }
    }

    /// The name with a slug's real number, if a clone has it. The first call reads the whole clone.
    pub fn name_in_clone(&self, slug: &str) -> Option<Name> {
        let read = || self.root.ids_by_slug(Site::with_prefix("leetcode"));
        Name::parse(&format!("leetcode_{}", self.ids_in_clone.get_or_init(read).get(slug)?))
    }

    /// The name for a solution that came as `name`, if the root can tell.
    pub fn name_for(&self, name: &Name, about: &About) -> Option<Name> {
        let slug = about.slug()?;
        let titles = [Some(letters(&slug)), about.title.as_deref().map(letters)];
        let has_slug = |problem: &&Identity| problem.slug.as_ref() == Some(&slug);
        let has_title =
            |problem: &&Identity| problem.title.is_some() && titles.contains(&problem.title);
        let same_name = self.problems.iter().find(|problem| problem.name == *name);
        let found = same_name
            .filter(|problem| has_slug(problem) || has_title(problem))
            .or_else(|| self.problems.iter().find(has_slug))
            .or_else(|| self.problems.iter().find(has_title));
        if let Some(problem) = found {
            return Some(problem.name.clone());
        }
        let is_taken =
            same_name.is_some_and(|problem| problem.slug.is_some() || problem.title.is_some());
        if is_taken && may_be_internal_id(name) { name_by_slug(&slug) } else { None }
    }
}
