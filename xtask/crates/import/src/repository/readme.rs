//! Which problem a folder holds, from its README and else from its name.

use std::path::Path;

use jiff::civil::Date;
use xtask_model::text;
use xtask_practice::About;
use xtask_statement::regex;
use xtask_workspace::url::ProblemUrl;
use xtask_workspace::{Name, files};

use super::tidy;

pub struct Folder {
    pub name: Name,
    pub about: About,
    pub date: Option<Date>,
}

impl Folder {
    /// `None` if it is no problem's.
    pub fn read(path: &Path) -> Option<Self> {
        let readme = tidy(&text::read(&path.join("README.md")).unwrap_or_default());
        let path = std::path::absolute(path).ok()?;
        let steps: Vec<_> = path.ancestors().map(|step| tidy(&files::name(step))).collect();
        baekjoon_hub(&readme, &steps).or_else(|| leet_hub(&readme, &steps[0]))
    }

    /// Whether a file is named after the problem.
    pub fn is_title(&self, file: &Path) -> bool {
        let letters = |text: &str| tidy(text).replace(|it: char| !it.is_alphanumeric(), "");
        self.about
            .title
            .as_ref()
            .is_some_and(|title| letters(title) == letters(&files::name(&file.with_extension(""))))
    }
}

/// `steps` are the folder's name and then those of the folders above it.
fn baekjoon_hub(readme: &str, steps: &[String]) -> Option<Folder> {
    let (number, title) =
        steps[0].split_once('.').filter(|(number, _)| number.parse::<u32>().is_ok()).unzip();
    let heading = regex!(r"^\s*# \[([^\]\n]+)\] (.+) - \d+ *\n").captures(readme);
    let url = regex!(r"\[문제 링크\]\((\S+)\)").captures(readme).map(|it| it[1].to_owned());
    let by_url = url.as_deref().and_then(ProblemUrl::parse).filter(|it| !it.site.prefix.is_empty());
    let name = by_url.and_then(|it| it.name()).or_else(|| {
        let sites = [("백준", "baekjoon"), ("프로그래머스", "programmers")];
        let (_, site) =
            sites.iter().find(|(folder, _)| steps.iter().take(4).any(|step| step == folder))?;
        Name::parse(&format!("{site}_{}", number?))
    })?;
    let section = |heading: &str| {
        readme
            .split_once(heading)
            .and_then(|(_, rest)| rest.lines().map(str::trim).find(|line| !line.is_empty()))
    };
    let tags = section("### 분류")
        .filter(|line| !line.starts_with('#') && *line != "Empty")
        .unwrap_or_default();
    let date = section("### 제출 일자").and_then(|line| {
        let found = regex!(r"(\d{4})년 ?(\d+)월 ?(\d+)일").captures(line)?;
        Date::new(found[1].parse().ok()?, found[2].parse().ok()?, found[3].parse().ok()?).ok()
    });
    let about = About {
        title: heading.as_ref().map(|it| &it[2]).or(title).map(|it| it.trim().into()),
        url,
        tags: tags
            .split(',')
            .map(str::trim)
            .filter(|tag| !tag.is_empty())
            .map(Into::into)
            .collect(),
        difficulty: heading.as_ref().map(|it| it[1].into()).or_else(|| steps.get(1).cloned()),
    };
    Some(Folder { name, about, date })
}

fn leet_hub(readme: &str, folder: &str) -> Option<Folder> {
    let heading = regex!(
        r#"^\s*<h2>(?:<a href="([^"]*)">)?(?:(\d+)\. )?(.*?)(?:</a>)?</h2>\s*(?:<h3>(\w+)</h3>)?"#
    )
    .captures(readme);
    let part = |index| heading.as_ref()?.get(index).map(|it| it.as_str());
    let by_name = regex!(r"^(\d{4})-([a-z0-9-]*[a-z][a-z0-9-]*)$").captures(folder);
    let number: u32 = part(2).or(by_name.as_ref().map(|it| &it[1]))?.parse().ok()?;
    let entities = [("&#39;", "'"), ("&quot;", "\""), ("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&")];
    let about = About {
        title: part(3).map(|title| {
            entities.iter().fold(title.to_owned(), |title, (from, to)| title.replace(from, to))
        }),
        url: part(1)
            .map(Into::into)
            .or(by_name.map(|it| format!("https://leetcode.com/problems/{}/", &it[2]))),
        tags: Vec::new(),
        difficulty: part(4).map(Into::into),
    };
    Some(Folder { name: Name::parse(&format!("leetcode_{number}"))?, about, date: None })
}
