//! From records in any order to numbered attempts.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashMap};
use std::io::BufRead;

use anyhow::{Context, Result, bail};
use jiff::Timestamp;
use jiff::civil::Date;
use xtask_model::text::wording::count;
use xtask_model::verdict::Verdict;
use xtask_workspace::config::Config;
use xtask_workspace::{Name, Problem, Root};

use crate::filing::Filing;
use crate::record::{About, Body, IMPORTED_PREFIX, Record, Ruling, Work};
use crate::topic::{plain_difficulty, plain_tag};

/// How much of an id is enough to tell a user's attempts apart.
const SHORT_ID: usize = 16;

pub struct Attempt {
    pub id: String,
    pub problem: Name,
    /// The attempt's position among those of its problem, from 1.
    pub number: usize,
    pub date: Date,
    pub at: Timestamp,
    pub work: Work,
    /// The latest ruling, and when it was given.
    pub ruling: Option<(Timestamp, Ruling)>,
}

impl Attempt {
    /// Whether the attempt came from `log import`. The tries before such an attempt are unknown.
    pub fn is_imported(&self) -> bool {
        self.work.about.is_some() || self.id.starts_with(IMPORTED_PREFIX)
    }

    /// Unlike the attempt's number, this stays the same when earlier attempts are added.
    pub fn short_id(&self) -> &str {
        self.id.get(..SHORT_ID).unwrap_or(&self.id)
    }

    pub fn awaits_verdict(&self) -> bool {
        self.ruling.is_none() && !self.work.set_aside
    }

    pub fn verdict(&self) -> Option<Verdict> {
        Some(self.ruling.as_ref()?.1.verdict)
    }

    pub fn minutes(&self) -> Option<u32> {
        self.ruling.as_ref()?.1.minutes
    }

    pub fn note(&self) -> Option<&str> {
        self.ruling.as_ref()?.1.note.as_deref()
    }
}

/// A problem with its attempts.
pub struct ProblemHistory<'a> {
    pub name: &'a Name,
    pub about: About,
    pub attempts: Vec<&'a Attempt>,
    /// Why `problem.toml` could not be read. `about` then has only what the log knows.
    pub fault: Option<anyhow::Error>,
}

impl<'a> ProblemHistory<'a> {
    pub fn of(root: &Root, name: &'a Name, attempts: Vec<&'a Attempt>) -> Self {
        let problem = root.problem(name.clone());
        let (config, fault) = match problem.config() {
            Ok(config) => (Some(config), None),
            Err(fault) => (None, Some(fault)),
        };
        Self { name, about: about(&problem, config, &attempts), attempts, fault }
    }

    /// The attempts that have a verdict.
    pub fn judged(&self) -> impl DoubleEndedIterator<Item = &'a Attempt> {
        self.attempts.iter().copied().filter(|attempt| attempt.verdict().is_some())
    }

    /// The verdicts of the attempts that were not imported.
    pub fn own_verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.judged().filter(|attempt| !attempt.is_imported()).filter_map(Attempt::verdict)
    }

    pub fn is_only_imported(&self) -> bool {
        self.attempts.iter().all(|attempt| attempt.is_imported())
    }

    pub fn last_verdict(&self) -> Option<Verdict> {
        self.judged().next_back()?.verdict()
    }

    pub fn last_note(&self) -> Option<&'a str> {
        self.attempts.iter().rev().find_map(|attempt| attempt.note())
    }

    pub fn first_solved(&self) -> Option<Date> {
        Some(self.judged().find(|attempt| attempt.verdict() == Some(Verdict::Ac))?.date)
    }
}

/// A problem's title, URL, tags and difficulty: from `problem.toml`, or else from its attempts.
pub fn about(problem: &Problem, config: Option<Config>, attempts: &[&Attempt]) -> About {
    let logged = attempts.iter().rev().find_map(|attempt| attempt.work.about.clone());
    let logged = logged.unwrap_or_default();
    // An older import kept tags and tiers as each README spelled them.
    let logged_tags = logged.tags.iter().map(|tag| plain_tag(tag)).collect();
    let own = match config {
        Some(Config { title, url, tags, difficulty, .. }) => About { title, url, tags, difficulty },
        None => About::default(),
    };
    About {
        url: own.url.or(logged.url).or_else(|| problem.url_by_id()),
        title: own.title.or(logged.title),
        tags: if own.tags.is_empty() { logged_tags } else { own.tags },
        difficulty: own.difficulty.or(logged.difficulty.as_deref().map(plain_difficulty)),
    }
}

#[derive(Default)]
pub struct History {
    /// By date, then time, then id.
    pub attempts: Vec<Attempt>,
    /// Each line that could not be used, and why.
    pub skipped: Vec<(usize, String)>,
}

impl History {
    pub(crate) fn parse(content: &[u8], root: &Root) -> Self {
        let mut history = Self::default();
        let mut index_of = HashMap::new();
        let mut rulings = Vec::new();
        // A reader finds line ends far faster than a slice's own `split` does in this build.
        for (number, line) in (1..).zip(BufRead::split(content, b'\n').map_while(Result::ok)) {
            // After a merge, a byte-order mark can be on any line.
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            match Record::parse(line) {
                _ if line.is_empty() => {}
                Err(why) => history.skipped.push((number, why.to_string())),
                Ok(Record { id, at, body: Body::Verdict(ruling), .. }) => {
                    rulings.push((number, id, at, ruling))
                }
                // A merge can also repeat a line.
                Ok(Record { id, .. }) if index_of.contains_key(&id) => {}
                Ok(Record { id, problem, at, body: Body::Attempt { date, work }, .. }) => {
                    index_of.insert(id.clone(), history.attempts.len());
                    let attempt = Attempt { id, problem, number: 0, date, at, work, ruling: None };
                    history.attempts.push(attempt);
                }
            }
        }

        rulings.sort_by_key(|&(_, _, at, _)| at);
        for (number, id, at, mut ruling) in rulings {
            let Some(&index) = index_of.get(&id) else {
                history
                    .skipped
                    .push((number, "it is the verdict of an attempt that is missing".into()));
                continue;
            };
            let attempt = &mut history.attempts[index];
            attempt.date = ruling.date.unwrap_or(attempt.date);
            // What a later verdict leaves out stays, whichever machine it came from.
            ruling.minutes = ruling.minutes.or(attempt.minutes());
            ruling.note = ruling.note.or(attempt.note().map(Into::into));
            attempt.ruling = Some((at, ruling));
        }
        history.skipped.sort();
        history.refile(root);
        history.renumber();
        history
    }

    /// Moves each imported LeetCode attempt to the problem that its slug names.
    fn refile(&mut self, root: &Root) {
        let filing = LazyCell::new(|| Filing::of(root));
        for attempt in &mut self.attempts {
            if let Some(about) = &attempt.work.about
                && attempt.problem.site().prefix == "leetcode"
                && let Some(name) = filing.name_for(&attempt.problem, about)
            {
                attempt.problem = name;
            }
        }
    }

    fn renumber(&mut self) {
        self.attempts.sort_by(|a, b| (a.date, a.at, &a.id).cmp(&(b.date, b.at, &b.id)));
        let mut counts: HashMap<Name, usize> = HashMap::new();
        for attempt in &mut self.attempts {
            let count = counts.entry(attempt.problem.clone()).or_default();
            *count += 1;
            attempt.number = *count;
        }
    }

    pub fn of(&self, problem: &Name) -> Vec<&Attempt> {
        self.attempts.iter().filter(|attempt| attempt.problem == *problem).collect()
    }

    pub fn by_problem(&self) -> BTreeMap<&Name, Vec<&Attempt>> {
        let mut grouped: HashMap<_, Vec<_>> = HashMap::new();
        for attempt in &self.attempts {
            grouped.entry(&attempt.problem).or_default().push(attempt);
        }
        grouped.into_iter().collect()
    }

    /// Each problem that has an attempt.
    pub fn summaries(&self, root: &Root) -> Vec<ProblemHistory<'_>> {
        let problems = self.by_problem().into_iter();
        problems.map(|(name, attempts)| ProblemHistory::of(root, name, attempts)).collect()
    }

    /// The attempt whose id begins with `start`, at any problem.
    pub fn with_id(&self, start: &str) -> Result<&Attempt> {
        let mut found = self.attempts.iter().filter(|attempt| attempt.id.starts_with(start));
        match (found.next(), found.next()) {
            (Some(attempt), None) => Ok(attempt),
            (None, _) => bail!("no attempt has the id `{start}`; `log list` gives their numbers"),
            _ => bail!("the ids of several attempts start with `{start}`; give more of it"),
        }
    }

    /// Attempt `number`, or else the last.
    pub fn attempt(&self, problem: &Name, number: Option<usize>) -> Result<&Attempt> {
        let attempts = self.of(problem);
        let wanted = number.unwrap_or(attempts.len());
        attempts.iter().copied().find(|attempt| attempt.number == wanted).with_context(|| {
            match attempts.len() {
                0 => format!("{problem} has no attempts yet; `copy` or `log add` records one"),
                total => format!(
                    "there is no attempt {wanted}: {problem} has {}",
                    count(total, "attempt")
                ),
            }
        })
    }
}
