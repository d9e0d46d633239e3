//! A folder that BaekjoonHub wrote, such as `백준/Gold/16928. 제목/`.

use jiff::civil::Date;
use xtask_practice::About;
use xtask_practice::topic::{plain_difficulty, plain_tag};
use xtask_statement::regex;
use xtask_workspace::Name;
use xtask_workspace::url::ProblemUrl;

use super::folder::{Folder, Naming};

/// Each site's folder, and the prefix of its problems' names.
const SITES: [(&str, &str); 2] = [("백준", "baekjoon"), ("프로그래머스", "programmers")];
/// How far above a problem's folder its site's may be.
const SITE_DEPTH: usize = 3;

/// `steps` are the folder's name and then those of the folders above it.
pub fn read(readme: &str, steps: &[String]) -> Option<Folder> {
    let (number, folder_title) = match steps[0].split_once('.') {
        Some((number, title)) if number.parse::<u32>().is_ok() => (Some(number), Some(title)),
        _ => (None, None),
    };
    let url = regex!(r"\[문제 링크\]\((\S+)\)").captures(readme).map(|link| link[1].to_owned());
    let name = url.as_deref().and_then(name_in_url).or_else(|| name_in_path(steps, number?))?;
    let heading = regex!(r"^\s*# \[([^\]\n]+)\] (.+) - \d+ *\n").captures(readme);
    let (difficulty, title) = match &heading {
        Some(heading) => (Some(&heading[1]), Some(&heading[2])),
        None => (steps.get(1).map(String::as_str), folder_title),
    };
    let about = About {
        title: title.map(|title| title.trim().into()),
        url,
        tags: tags(readme),
        difficulty: difficulty.map(plain_difficulty),
    };
    Some(Folder { name, naming: Naming::Sure, about, date: date(readme) })
}

fn name_in_url(url: &str) -> Option<Name> {
    let url = ProblemUrl::parse(url)?;
    if url.site.prefix.is_empty() { None } else { url.name() }
}

fn name_in_path(steps: &[String], number: &str) -> Option<Name> {
    let is_above = |folder: &str| steps.iter().skip(1).take(SITE_DEPTH).any(|step| step == folder);
    let (_, prefix) = SITES.iter().find(|(folder, _)| is_above(folder))?;
    Name::parse(&format!("{prefix}_{number}"))
}

/// The first paragraph below a heading. A list goes on past a blank line.
fn section<'a>(readme: &'a str, heading: &str) -> Vec<&'a str> {
    let Some((_, rest)) = readme.split_once(heading) else { return Vec::new() };
    let mut lines = Vec::new();
    for line in rest.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let is_item = line.starts_with("* ") || line.starts_with("- ");
        if line.starts_with('#') || !lines.is_empty() && !is_item {
            break;
        }
        lines.push(line);
    }
    lines
}

fn tags(readme: &str) -> Vec<String> {
    let lines = section(readme, "### 분류");
    let tags = lines.iter().flat_map(|line| line.split(',')).map(plain_tag);
    tags.filter(|tag| !tag.is_empty() && tag != "Empty").collect()
}

fn date(readme: &str) -> Option<Date> {
    let line = *section(readme, "### 제출 일자").first()?;
    let found = regex!(r"(\d{4})년 ?(\d+)월 ?(\d+)일").captures(line)?;
    Date::new(found[1].parse().ok()?, found[2].parse().ok()?, found[3].parse().ok()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_and_tiers_come_out_the_same_from_each_form() {
        let steps = ["9001. 합", "Silver", "백준"].map(String::from);
        for (tier, tags) in [
            ("III", "구현, 소수 판정"),
            ("III", "구현(implementation), 소수 판정(primality_test)"),
            ("Ⅲ", "* 구현\n* 소수 판정"),
            ("Ⅲ", "* 구현\n\n* 소수 판정\n\n메모"),
        ] {
            let readme = format!(
                "# [Silver {tier}] 합 - 9001\n\n### 분류\n\n{tags}\n\n### 문제\n\n* 하나\n"
            );
            let about = read(&readme, &steps).unwrap().about;
            assert_eq!(about.tags, ["구현", "소수 판정"]);
            assert_eq!(about.difficulty.unwrap(), "Silver III");
        }
        assert!(read("### 분류\n\nEmpty\n", &steps).unwrap().about.tags.is_empty());
    }
}
