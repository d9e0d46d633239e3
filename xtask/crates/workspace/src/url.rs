//! From a problem's URL to the problem's name.

use xtask_model::site::{GENERIC, SITES, Site};

use super::Name;

const LONGEST_ID: usize = 100;

/// Equal when two URLs show the same problem.
#[derive(Debug, PartialEq)]
pub struct ProblemUrl {
    pub site: &'static Site,
    /// The part of the problem's name before the `_`.
    judge: String,
    /// The problem's id, or on LeetCode its slug.
    key: String,
}

impl ProblemUrl {
    pub fn parse(text: &str) -> Option<Self> {
        let (text, fragment) = text.trim().split_once('#').unwrap_or((text.trim(), ""));
        let after_scheme = text.strip_prefix("https://").or(text.strip_prefix("http://"));
        let (host, path) = after_scheme.unwrap_or(text).split_once('/')?;
        let host = host.split(':').next()?.to_lowercase();
        let serves = |known: &&str| host == *known || host.ends_with(&format!(".{known}"));
        let Some(site) = SITES.iter().find(|site| site.hosts.iter().any(serves)) else {
            // With an unknown host and no scheme, the text is more likely a file's path.
            return if after_scheme.is_some() {
                Some(Self::generic(&host, path, fragment))
            } else {
                None
            };
        };
        let path = path.split('?').next()?;
        let steps: Vec<_> = path.split('/').filter(|step| !step.is_empty()).collect();
        let key = match (site.prefix, &steps[..]) {
            ("leetcode", ["problems", slug, ..] | ["contest", _, "problems", slug, ..])
            | ("baekjoon", ["problem" | "submit", slug, ..])
            | ("atcoder", ["contests", _, "tasks", slug, ..]) => (*slug).to_owned(),
            (
                "codeforces",
                [.., "problem" | "gymProblem", contest, index]
                | [.., "contest" | "gym", contest, "problem", index],
            ) => format!("{contest}{}", index.to_uppercase()),
            ("programmers", [.., "lessons", number]) | ("baekjoon", [number])
                if number.parse::<u32>().is_ok() =>
            {
                (*number).to_owned()
            }
            (_, [.., "problem", _] | [.., "problem", _, _]) => steps.join("-"),
            // A contest, or some other page of the site.
            _ => String::new(),
        };
        Some(Self { site, judge: site.prefix.into(), key })
    }

    /// `https://cses.fi/problemset/task/1068` is `cses_1068`.
    fn generic(host: &str, path: &str, fragment: &str) -> Self {
        const SUFFIXES: [&str; 6] = ["com", "edu", "org", "net", "gov", "mil"];
        const FILLER: [&str; 7] =
            ["problem", "problems", "problemset", "task", "tasks", "contest", "contests"];
        let label =
            host.rsplit('.').skip(1).find(|label| label.len() > 2 && !SUFFIXES.contains(label));
        let mut judge = label.unwrap_or(host).replace(|c: char| !c.is_ascii_alphanumeric(), "");
        if judge.is_empty() || Site::with_prefix(&judge) != &GENERIC {
            judge.push_str("site");
        }
        let is_display_option =
            |part: &&str| part.starts_with("locale=") || part.starts_with("lang=");
        let parts = path.split(['?', '&']).filter(|part| !is_display_option(part));
        // Virtual Judge names the problem in the fragment. On other sites a fragment is an anchor.
        let parts = parts.chain(fragment.strip_prefix("problem/"));
        let words = parts.flat_map(|part| part.split(|c: char| !c.is_ascii_alphanumeric()));
        let mut words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let is_contest = matches!(words[..], ["contest" | "contests", _]);
        words.retain(|word| !is_contest && !FILLER.contains(word));
        Self { site: &GENERIC, judge, key: words.join("-") }
    }

    pub fn is_of_a_problem(&self) -> bool {
        !self.key.is_empty()
    }

    /// `None` for LeetCode, whose URLs hold no number.
    pub fn name(&self) -> Option<Name> {
        if self.slug().is_some() || self.key.len() > LONGEST_ID {
            return None;
        }
        self.name_with(&self.key)
    }

    /// What LeetCode's URLs have in place of a number, such as `two-sum`.
    pub fn slug(&self) -> Option<&str> {
        if self.site.prefix == "leetcode" && self.is_of_a_problem() {
            Some(&self.key)
        } else {
            None
        }
    }

    pub fn name_with(&self, id: &str) -> Option<Name> {
        Name::parse(&format!("{}_{id}", self.judge))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn urls_give_names() {
        for (url, name) in [
            ("https://www.acmicpc.net/problem/16928", Some("baekjoon_16928")),
            ("acmicpc.net/problem/1000/?a=b#c", Some("baekjoon_1000")),
            ("https://atcoder.jp/contests/abc300/tasks/abc300_a", Some("atcoder_abc300_a")),
            ("https://codeforces.com/contest/4/problem/a", Some("codeforces_4A")),
            ("https://m1.codeforces.com/problemset/problem/4/A", Some("codeforces_4A")),
            ("https://codeforces.net/contest/4/problem/A?locale=ru", Some("codeforces_4A")),
            ("https://mirror.codeforc.es/problemset/gymProblem/100/B", Some("codeforces_100B")),
            (
                "https://acm.hdu.edu.cn/showproblem.php?pid=1000",
                Some("hdu_showproblem-php-pid-1000"),
            ),
            ("https://vjudge.net/contest/12#problem/B", Some("vjudge_12-B")),
            ("https://vjudge.net/contest/12#overview", None),
            ("https://codeforces.com/contest/4", None),
            ("https://codeforces.com/contest/4/problems", None),
            ("https://atcoder.jp/contests/abc300/tasks", None),
            ("https://www.acmicpc.net/contest/view/1", None),
            ("https://cses.fi/problemset/task/1068", Some("cses_1068")),
            (
                "https://school.programmers.co.kr/learn/courses/30/lessons/42748?language=java",
                Some("programmers_42748"),
            ),
            ("https://judge.example/../../etc/passwd", Some("judge_etc-passwd")),
            ("https://www.acmicpc.net/problem/..", None),
            ("https://leetcode.com/problems/two-sum/", None),
        ] {
            let found = ProblemUrl::parse(url).unwrap().name();
            assert_eq!(found.as_ref().map(Name::as_str), name, "{url}");
        }
        assert_eq!(ProblemUrl::parse("solutions/baekjoon_1.rs"), None);
    }

    #[test]
    fn leetcode_urls_match_by_slug() {
        let [plain, long, other] = [
            "https://leetcode.com/problems/two-sum/",
            "https://leetcode.cn/problems/two-sum/description/?envType=daily",
            "https://leetcode.com/problems/two-sum-ii/",
        ]
        .map(ProblemUrl::parse);
        assert_eq!(plain, long);
        assert_ne!(plain, other);
    }
}
