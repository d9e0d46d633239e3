//! From records in any order to numbered attempts.

use std::collections::{BTreeMap, HashMap};
use std::io::BufRead;

use anyhow::{Context, Result};
use jiff::Timestamp;
use jiff::civil::Date;
use xtask_model::text::wording::count;
use xtask_model::verdict::Verdict;
use xtask_workspace::config::Config;
use xtask_workspace::{Name, Problem, Root};

use super::record::{About, Body, Record, Ruling, Work};

pub struct Attempt {
    pub id: String,
    pub problem: Name,
    /// Among its problem's, from 1.
    pub number: usize,
    pub date: Date,
    pub at: Timestamp,
    pub work: Work,
    /// The latest, and when it was given.
    pub ruling: Option<(Timestamp, Ruling)>,
}

impl Attempt {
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
pub struct Summary<'a> {
    pub name: &'a Name,
    pub about: About,
    pub attempts: Vec<&'a Attempt>,
}

impl<'a> Summary<'a> {
    /// The attempts that have a verdict.
    pub fn judged(&self) -> impl DoubleEndedIterator<Item = &'a Attempt> {
        self.attempts.iter().copied().filter(|attempt| attempt.verdict().is_some())
    }

    pub fn last_verdict(&self) -> Option<Verdict> {
        self.judged().next_back()?.verdict()
    }

    pub fn last_note(&self) -> Option<&'a str> {
        self.attempts.iter().rev().find_map(|attempt| attempt.note())
    }

    pub fn first_solved(&self) -> Option<Date> {
        self.judged().find(|attempt| attempt.verdict() == Some(Verdict::Ac)).map(|it| it.date)
    }
}

/// What `problem.toml` says of a problem, and where it is silent, what its attempts do.
pub fn about(problem: &Problem, attempts: &[&Attempt]) -> About {
    let logged = attempts.iter().rev().find_map(|it| it.work.about.clone()).unwrap_or_default();
    let own = match problem.config() {
        Ok(Config { title, url, tags, difficulty, .. }) => About { title, url, tags, difficulty },
        Err(_) => About::default(),
    };
    About {
        url: own.url.or(logged.url).or_else(|| problem.url_by_id()),
        title: own.title.or(logged.title),
        tags: if own.tags.is_empty() { logged.tags } else { own.tags },
        difficulty: own.difficulty.or(logged.difficulty),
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
    pub fn parse(content: &[u8]) -> Self {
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
                Ok(Record { id, problem, at, body: Body::Attempt { date, work }, .. }) => {
                    index_of.entry(id.clone()).or_insert_with(|| {
                        history.attempts.push(Attempt {
                            id,
                            problem,
                            number: 0,
                            date,
                            at,
                            work,
                            ruling: None,
                        });
                        history.attempts.len() - 1
                    });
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
        history.renumber();
        history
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
    pub fn summaries(&self, root: &Root) -> Vec<Summary<'_>> {
        let problems = self.by_problem().into_iter();
        problems
            .map(|(name, attempts)| Summary {
                name,
                about: about(&root.problem(name.clone()), &attempts),
                attempts,
            })
            .collect()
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
