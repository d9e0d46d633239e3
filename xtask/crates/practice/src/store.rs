//! Reads the log's file, and appends to it under a lock. No line is ever changed.

use std::fs::{File, OpenOptions};
use std::io::{ErrorKind, Read, Write};

use anyhow::{Context, Result, ensure};
use jiff::civil::Date;
use xtask_model::text;
use xtask_model::text::wording::shown;
use xtask_model::verdict::Verdict;
use xtask_workspace::{Name, Root};

use crate::imported::{Accepted, Imported};
use crate::record::{Body, Record, Ruling, Work, new_id};
use crate::{Attempt, History};

/// The user's local day.
pub fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

pub fn read(root: &Root) -> Result<History> {
    let path = root.practice_log();
    let read = || {
        let mut file = match File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(History::default()),
            file => file?,
        };
        file.lock_shared()?;
        let mut content = Vec::new();
        file.read_to_end(&mut content)?;
        if is_utf16(&content) {
            content = text::take(&content[..], text::MAX_FILE)?.into_bytes();
        }
        anyhow::Ok(History::parse(&content, root))
    };
    read().with_context(|| format!("cannot read {}", shown(&path)))
}

/// Whether the log starts with UTF-16's byte-order mark, or with a record's `{` in two bytes. Any
/// other log is decoded line by line, so that a half-written line spoils no other.
fn is_utf16(content: &[u8]) -> bool {
    matches!(
        content,
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'{', 0, b'"', 0, ..] | [0, b'{', 0, ..]
    )
}

/// The log, open for appending. Other writers wait until this is dropped.
pub struct Journal {
    root: Root,
    file: File,
    content: Vec<u8>,
    pub history: History,
}

impl Journal {
    pub fn open(root: &Root) -> Result<Self> {
        let path = root.practice_log();
        let open = || {
            let mut file = OpenOptions::new().read(true).append(true).create(true).open(&path)?;
            file.lock()?;
            let mut content = Vec::new();
            file.read_to_end(&mut content)?;
            ensure!(!is_utf16(&content), "it is in UTF-16; save it as UTF-8");
            Ok(Self { root: root.clone(), file, history: History::parse(&content, root), content })
        };
        open().with_context(|| format!("cannot add to {}", shown(&path)))
    }

    /// A problem's latest attempt that was not imported, if it has no verdict yet.
    pub fn pending(&self, problem: &Name) -> Option<&Attempt> {
        let latest = self.history.of(problem).into_iter().rfind(|attempt| !attempt.is_imported());
        latest.filter(|latest| latest.awaits_verdict())
    }

    /// Records an attempt, and with it its verdict if that is known.
    pub fn add_attempt(
        &mut self,
        problem: &Name,
        work: Work,
        mut ruling: Option<Ruling>,
    ) -> Result<&Attempt> {
        let date = ruling.as_mut().and_then(|ruling| ruling.date.take()).unwrap_or_else(today);
        let same_day = self.history.of(problem).into_iter().filter(|earlier| earlier.date == date);
        let after = same_day.map(|earlier| earlier.at).max();
        let attempt = Record::new(new_id(), problem, after, Body::Attempt { date, work });
        let verdict = ruling.map(|ruling| {
            Record::new(attempt.id.clone(), problem, Some(attempt.at), Body::Verdict(ruling))
        });
        self.append([attempt].into_iter().chain(verdict).collect())
    }

    /// Records solutions that were accepted elsewhere, in one write, and gives how many were new.
    pub fn add_imported(&mut self, solutions: Vec<Imported>) -> Result<usize> {
        let mut accepted = Accepted::in_log(&self.history);
        let (mut records, mut added) = (Vec::new(), 0);
        for solution in solutions {
            if !accepted.insert(&solution.problem, &solution.work) {
                continue;
            }
            let id = solution.id();
            let Imported { problem, date, work } = solution;
            let attempt = Record::new(id.clone(), &problem, None, Body::Attempt { date, work });
            let ruling = Ruling { verdict: Verdict::Ac, minutes: None, note: None, date: None };
            let verdict = Record::new(id, &problem, Some(attempt.at), Body::Verdict(ruling));
            records.extend([attempt, verdict]);
            added += 1;
        }
        if added > 0 {
            self.append(records)?;
        }
        Ok(added)
    }

    /// Gives attempt `number` a verdict. What a correction leaves out stays as it was.
    pub fn settle(&mut self, problem: &Name, number: usize, ruling: Ruling) -> Result<&Attempt> {
        let attempt = self.history.attempt(problem, Some(number))?;
        let after = attempt.ruling.as_ref().map(|(at, _)| *at);
        self.append(vec![Record::new(attempt.id.clone(), problem, after, Body::Verdict(ruling))])
    }

    fn append(&mut self, records: Vec<Record>) -> Result<&Attempt> {
        let start = self.content.len();
        // A crash may have left half a line, and the next record must not join it.
        if self.content.last().is_some_and(|&last| last != b'\n') {
            self.content.push(b'\n');
        }
        for record in &records {
            serde_json::to_writer(&mut self.content, record)?;
            self.content.push(b'\n');
        }
        (self.file.write_all(&self.content[start..]).and_then(|()| self.file.sync_data()))
            .with_context(|| format!("cannot add to {}", shown(&self.root.practice_log())))?;
        self.history = History::parse(&self.content, &self.root);
        let written = self.history.attempts.iter().find(|attempt| attempt.id == records[0].id);
        written.context("the record that was written does not read back")
    }
}
