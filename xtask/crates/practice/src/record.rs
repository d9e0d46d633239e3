//! One line of `practice.jsonl`. Fields that this version does not know are passed over.

use std::hash::{BuildHasher, RandomState};

use anyhow::{Result, anyhow, ensure};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use xtask_model::verdict::Verdict;
use xtask_workspace::Name;
use xtask_workspace::languages::RUST;
use xtask_workspace::url::ProblemUrl;

const VERSION: u32 = 1;

/// How the id of an imported attempt starts.
pub const IMPORTED_PREFIX: &str = "import-";

#[derive(Serialize, Deserialize)]
pub struct Record {
    v: u32,
    /// The id of the attempt, which its verdicts repeat.
    pub id: String,
    pub problem: Name,
    #[serde(serialize_with = "with_local_offset")]
    pub at: Timestamp,
    #[serde(flatten)]
    pub body: Body,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Body {
    Attempt {
        date: Date,
        #[serde(flatten)]
        work: Work,
    },
    Verdict(Ruling),
}

/// What an attempt holds.
#[derive(Clone, Serialize, Deserialize)]
pub struct Work {
    pub source: String,
    #[serde(default = "rust")]
    pub language: String,
    /// Whether `log retry` saved this source before blanking the file. It then needs no verdict.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub set_aside: bool,
    /// Set by an import, since an imported problem has no `problem.toml`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub about: Option<About>,
}

impl Work {
    pub fn of(language: &str, source: &str) -> Self {
        Self { source: source.into(), language: language.into(), set_aside: false, about: None }
    }
}

fn rust() -> String {
    RUST.into()
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    pub title: Option<String>,
    pub url: Option<String>,
    pub tags: Vec<String>,
    pub difficulty: Option<String>,
}

impl About {
    /// What identifies a LeetCode problem in its URL.
    pub fn slug(&self) -> Option<String> {
        ProblemUrl::parse(self.url.as_ref()?)?.slug().map(Into::into)
    }
}

/// What the judge said of an attempt, and what the user adds.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ruling {
    #[serde(with = "by_name")]
    pub verdict: Verdict,
    pub minutes: Option<u32>,
    pub note: Option<String>,
    /// Corrects the attempt's day.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<Date>,
}

impl Record {
    /// The record's time is now, or just after `after` if that came from a clock that runs ahead.
    pub fn new(id: String, problem: &Name, after: Option<Timestamp>, body: Body) -> Self {
        let next = after.and_then(|at| at.checked_add(SignedDuration::from_micros(1)).ok());
        let at = next.unwrap_or(Timestamp::MIN).max(Timestamp::now());
        Self { v: VERSION, id, problem: problem.clone(), at, body }
    }

    pub fn parse(line: &[u8]) -> Result<Self> {
        let record: Self = serde_json::from_slice(line).map_err(|error| {
            // The library's message always says line 1, which is not the line in the log.
            let message = error.to_string();
            anyhow!("{}", message.split(" at line ").next().unwrap_or_default())
        })?;
        ensure!(
            record.v == VERSION,
            "it is in format {}, and this version reads {VERSION}",
            record.v
        );
        Ok(record)
    }
}

/// 128 bits from the system's randomness, which is what seeds a `RandomState`.
pub fn new_id() -> String {
    let state = RandomState::new();
    format!("{:016x}{:016x}", state.hash_one(0), state.hash_one(1))
}

fn with_local_offset<S: serde::Serializer>(
    at: &Timestamp,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&at.display_with_offset(TimeZone::system().to_offset(*at)))
}

mod by_name {
    use serde::de::Error;

    use super::{Deserialize, Verdict};

    pub fn serialize<S: serde::Serializer>(verdict: &Verdict, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(verdict)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Verdict, D::Error> {
        let name = String::deserialize(from)?;
        let found = Verdict::ALL.into_iter().find(|verdict| verdict.to_string() == name);
        found.ok_or_else(|| Error::custom(format!("unknown verdict `{name}`")))
    }
}
