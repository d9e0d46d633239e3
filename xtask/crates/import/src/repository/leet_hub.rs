//! A folder that LeetHub wrote, such as `0001-two-sum/`.

use std::collections::HashMap;

use xtask_practice::About;
use xtask_practice::filing::{Filing, may_be_internal_id, name_by_slug};
use xtask_statement::{html, regex};
use xtask_workspace::Name;
use xtask_workspace::url::ProblemUrl;

use super::folder::{Folder, Naming};

/// What the top of a README says.
#[derive(Default)]
struct Heading {
    url: Option<String>,
    number: Option<u32>,
    title: Option<String>,
    difficulty: Option<String>,
    /// Whether the heading was copied from the page, which shows a problem's real number. LeetHub 2.0 asks
    /// the site's API instead, and its statements have no `<div>` around them.
    is_from_page: bool,
}

impl Heading {
    fn read(readme: &str) -> Option<Self> {
        // The counts of votes may have been copied along with the title.
        let html = regex!(
            r#"(?x)^\s*<h2> (?:<a\ href="(?<url>[^"]*)">)? \s* (?:[\d.K]+\ \d+\n)?
            (?:(?<number>\d+)\.\ )? (?<title>.*?) (?:</a>)? </h2>
            \s* (?:<h3>(?<difficulty>\w+)</h3>)? (?<page><hr><div)?"#
        );
        let markdown = regex!(
            r"(?x)^\s*\#\ \[ (?:(?<number>\d+)\.\ )? (?<title>.+?) \]
            \( (?<url>https://leetcode\.\w+/problems/[^)]+) \)
            (?:.*/badge/(?<difficulty>Easy|Medium|Hard))?"
        );
        let found = html.captures(readme).or_else(|| markdown.captures(readme))?;
        let part = |name| found.name(name).map(|part| part.as_str());
        Some(Self {
            url: part("url").map(Into::into),
            number: part("number").and_then(|number| number.parse().ok()),
            title: part("title").map(html::unescaped),
            difficulty: part("difficulty").map(Into::into),
            is_from_page: part("page").is_some(),
        })
    }
}

/// The number and the slug in `0001-two-sum`, `1-two-sum` or `two-sum`. Two counts of votes may
/// come first, as in `0716-20-2185-counting-words`.
fn split_name(folder: &str) -> Option<(Option<u32>, &str)> {
    let found =
        regex!(r"^(?:(?:\d+k?-\d+-)?(\d+)-)?([a-z0-9-]*[a-z][a-z0-9-]*)$").captures(folder)?;
    let number = found.get(1).and_then(|number| number.as_str().parse().ok());
    Some((number, found.get(2)?.as_str()))
}

/// `stems` are the names of the folder's sources, without their extensions.
pub fn read(readme: &str, folder: &str, stems: &[String]) -> Option<Folder> {
    let heading = Heading::read(readme).unwrap_or_default();
    let linked = heading.url.as_deref().and_then(ProblemUrl::parse);
    let linked_slug = linked.as_ref().and_then(ProblemUrl::slug);
    // A slug may itself start with a number, as `01-matrix` does.
    let is_all_slug = linked_slug == Some(folder)
        || heading
            .title
            .as_ref()
            .is_some_and(|title| title.to_lowercase().replace(' ', "-") == folder);
    let (folder_number, folder_slug) = match split_name(folder) {
        _ if is_all_slug => (None, Some(folder)),
        Some((number, slug)) => (number, Some(slug)),
        None => (None, None),
    };

    let has_own_source = stems.iter().any(|stem| stem == folder || Some(&**stem) == folder_slug);
    let is_padded = regex!(r"^\d{4}-").is_match(folder);
    let is_leet_hubs = heading.number.is_some()
        || linked_slug.is_some()
        || heading.is_from_page && heading.url.is_none()
        || folder_number.is_some() && (is_padded || has_own_source);
    if !is_leet_hubs {
        return None;
    }

    let slug = linked_slug.or(folder_slug);
    let (name, naming) = match heading.number.or(folder_number) {
        Some(number) => {
            let name = Name::parse(&format!("leetcode_{number}"))?;
            let is_sure =
                heading.is_from_page && heading.number.is_some() || !may_be_internal_id(&name);
            (name, if is_sure { Naming::Sure } else { Naming::Doubtful })
        }
        None => (name_by_slug(slug?)?, Naming::BySlug),
    };
    let url = heading.url.or(slug.map(|slug| format!("https://leetcode.com/problems/{slug}/")));
    let about =
        About { title: heading.title, url, tags: Vec::new(), difficulty: heading.difficulty };
    Some(Folder { name, naming, about, date: None })
}

/// Corrects the names that a clone, the root's problems or the other folders show to be wrong.
pub fn settle_names(folders: &mut [&mut Folder], filing: &Filing) {
    for folder in folders.iter_mut().filter(|folder| folder.naming != Naming::Sure) {
        if let Some(name) = folder.about.slug().and_then(|slug| filing.name_in_clone(&slug)) {
            (folder.naming, folder.name) = (Naming::Sure, name);
        }
    }
    // Where a problem has two numbers, the internal id is the larger.
    let mut best_by_slug: HashMap<String, (Naming, Name)> = HashMap::new();
    for folder in folders.iter() {
        let Some(slug) = folder.about.slug() else { continue };
        let own = (folder.naming, folder.name.clone());
        if best_by_slug.get(&slug).is_none_or(|best| own < *best) {
            best_by_slug.insert(slug, own);
        }
    }
    let mut slugs_per_name: HashMap<&Name, usize> = HashMap::new();
    for (_, name) in best_by_slug.values() {
        *slugs_per_name.entry(name).or_default() += 1;
    }
    for folder in folders {
        let Some(slug) = folder.about.slug() else { continue };
        if folder.naming != Naming::Sure {
            (folder.naming, folder.name) = best_by_slug[&slug].clone();
        }
        let by_slug = name_by_slug(&slug);
        if let Some(name) = filing.name_for(&folder.name, &folder.about) {
            let is_by_slug = by_slug.as_ref() == Some(&name);
            folder.naming = if is_by_slug { Naming::BySlug } else { Naming::Sure };
            folder.name = name;
        } else if folder.naming == Naming::Doubtful
            && slugs_per_name[&folder.name] > 1
            && let Some(name) = by_slug
        {
            (folder.naming, folder.name) = (Naming::BySlug, name);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_folder_gives_its_number_and_its_slug() {
        use Naming::{BySlug, Doubtful, Sure};
        let link = r#"<h2><a href="https://leetcode.com/problems/a-b/?env=x">9001. A B</a></h2><h3>Easy</h3><hr>"#;
        let from_page = format!("{link}<div>");
        for (folder, readme, id, slug, naming) in [
            ("9001-a-b", link, "9001", "a-b", Doubtful),
            ("9001-a-b", &from_page, "9001", "a-b", Sure),
            ("9001-a-b", "", "9001", "a-b", Doubtful),
            ("9001-a-b", "# [A B](https://leetcode.com/problems/a-b)", "9001", "a-b", Doubtful),
            ("0015-3sum", "", "15", "3sum", Sure),
            ("7-a-b", "", "7", "a-b", Sure),
            ("0456-132-pattern", "", "456", "132-pattern", Sure),
            ("0716-20-9001-a-b", "", "9001", "a-b", Doubtful),
            ("0716-20-9001-a-b", "<h2> 716 20\n9001. A B</h2><hr><div>", "9001", "a-b", Sure),
            ("a-b", "<h2>9001. A B</h2><h3>Easy</h3><hr><div>", "9001", "a-b", Sure),
            ("01-grid", "<h2>  01 Grid</h2><hr><div>", "01-grid", "01-grid", BySlug),
        ] {
            let found = read(readme, folder, &[folder.into()]).unwrap();
            assert_eq!((found.name.id(), found.naming), (id, naming), "{folder} {readme}");
            assert_eq!(found.about.slug().unwrap(), slug);
        }
    }

    #[test]
    fn other_folders_are_no_problems() {
        assert!(read("", "utils", &["utils".into()]).is_none());
        assert!(read("<h2>Week one</h2>", "1-basics", &["loops".into()]).is_none());
    }
}
