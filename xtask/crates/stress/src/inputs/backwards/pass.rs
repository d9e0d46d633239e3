//! What one pass reports. `xtask_report.h` prints it.

use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use xtask_runtime::Draw;

use super::plan::Symbols;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Ending {
    Finished,
    /// A check had failed, so the pass skipped the code after the validator's last read.
    Unfinished,
    OutOfRoom,
    #[default]
    Crashed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PlaceKind {
    #[default]
    Number,
    Text,
    /// The rounds of a loop that runs to a sentinel, or to the end of a line or of the input.
    Loop,
}

/// What a pass saw at one place. For a text, `lowest`, `highest` and `reached` count the repeats
/// in its pattern.
#[derive(Clone, Default)]
pub struct PlaceReport {
    pub id: u64,
    pub kind: PlaceKind,
    pub reads: u64,
    /// The bounds that the validator declared.
    pub lowest: i64,
    pub highest: i64,
    /// The greatest value that was written.
    pub reached: i64,
    /// How many values or letters the place's shortest run had.
    pub shortest_run: u64,
    /// The place that reads next on the same line.
    pub follower: Option<usize>,
    /// The letters that a text's pattern allows, and the words of the plan that match the pattern.
    pub letters: Symbols,
    pub words: Symbols,
    /// The name that the validator gives, or else the line's number, as in `@12`.
    pub name: String,
}

/// One check of the source that failed.
#[derive(Clone, Copy)]
pub struct FailedCheck {
    pub line: u64,
    pub count: u64,
    /// A bit for each place that the check blames.
    pub places: u64,
}

impl FailedCheck {
    pub fn blames(&self, place: usize) -> bool {
        (self.places >> place) & 1 == 1
    }
}

/// The report of one pass. The default value stands for a pass that gave no report.
#[derive(Clone, Default)]
pub struct Pass {
    pub ending: Ending,
    /// The number of reads plus the number of letters in all texts.
    pub items: u64,
    pub bytes: usize,
    /// How often the validator called `setTestCase`.
    pub tests: u64,
    pub time: Duration,
    /// In the order of the plan's rules, followed by any places that have no rule yet.
    pub places: Vec<PlaceReport>,
    pub failures: Vec<FailedCheck>,
    /// The reads to draw again, if any. Only the header parses this list.
    pub blamed: Option<Arc<str>>,
    pub draws: Vec<Draw>,
    /// Empty unless the pass is legal.
    pub input: String,
}

impl Pass {
    pub fn is_legal(&self) -> bool {
        self.ending == Ending::Finished && self.failures.is_empty()
    }

    pub fn failure_count(&self) -> u64 {
        self.failures.iter().map(|failure| failure.count).sum()
    }

    pub fn blames(&self, place: usize) -> bool {
        self.failures.iter().any(|failure| failure.blames(place))
    }

    pub fn failure_at(&self, line: u64) -> Option<&FailedCheck> {
        self.failures.iter().find(|failure| failure.line == line)
    }

    /// `None` if the pass did not read there.
    pub fn at(&self, place: usize) -> Option<&PlaceReport> {
        self.places.get(place).filter(|seen| seen.reads > 0)
    }

    /// The greatest number, count of repeats or count of rounds that a place wrote.
    pub fn reached(&self, place: usize) -> Option<i64> {
        self.at(place).filter(|seen| seen.lowest <= seen.highest).map(|seen| seen.reached)
    }

    pub fn read(printed: &[u8]) -> Option<Self> {
        let mut printed = String::from_utf8_lossy(printed);
        if cfg!(windows) {
            printed = printed.replace("\r\n", "\n").into();
        }
        let (_, mut rest) = printed.split_once("\n@pass\n")?;
        let mut line = || {
            let (line, after) = rest.split_once('\n')?;
            rest = after;
            Some(line)
        };
        let [ending, items, bytes, tests, microseconds, places] = numbers::<u64>(line()?)?[..]
        else {
            return None;
        };
        let places = (0..places).map(|_| seen(line()?)).collect::<Option<_>>()?;
        let failures = numbers(line()?)?;
        let failures = failures.chunks_exact(3);
        let blamed = Some(line()?).filter(|list| *list != "0");
        let draws = numbers(line()?)?.get(1..)?.to_vec();
        let endings = [Ending::Finished, Ending::Unfinished, Ending::OutOfRoom, Ending::Crashed];
        Some(Self {
            ending: *endings.get(ending as usize)?,
            items,
            bytes: bytes as usize,
            tests,
            time: Duration::from_micros(microseconds),
            places,
            failures: failures
                .map(|each| FailedCheck { line: each[0], count: each[1], places: each[2] })
                .collect(),
            blamed: blamed.map(Arc::from),
            draws,
            input: rest.into(),
        })
    }
}

fn numbers<T: FromStr>(line: &str) -> Option<Vec<T>> {
    line.split_ascii_whitespace().map(|word| word.parse().ok()).collect()
}

fn seen(line: &str) -> Option<PlaceReport> {
    let mut fields = line.splitn(12, ' ');
    let mut next = || fields.next()?.parse::<i128>().ok();
    Some(PlaceReport {
        id: next()? as u64,
        kind: *[PlaceKind::Number, PlaceKind::Text, PlaceKind::Loop].get(next()? as usize)?,
        reads: next()? as u64,
        lowest: next()? as i64,
        highest: next()? as i64,
        reached: next()? as i64,
        shortest_run: next()? as u64,
        follower: usize::try_from(next()?).ok(),
        letters: next()? as Symbols | ((next()? as Symbols) << 64),
        words: next()? as Symbols,
        name: fields.next()?.into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const REPORT: &str =
        "debug\n@pass\n1 3 6 0 900 1\n8 0 3 -5 9 7 3 -1 0 0 0 a i\n9 2 1 \n1 64\n0\n";

    #[test]
    fn a_report_is_read_after_what_the_validator_printed() {
        let pass = Pass::read(REPORT.as_bytes()).unwrap();
        assert_eq!((pass.ending, pass.failure_count()), (Ending::Unfinished, 2));
        assert_eq!((pass.reached(0), &*pass.places[0].name), (Some(7), "a i"));
        assert!(pass.blames(0) && !pass.blames(1) && pass.blamed.is_some());
    }

    #[test]
    fn a_report_that_is_cut_short_is_none() {
        assert!((0..REPORT.len()).all(|end| Pass::read(&REPORT.as_bytes()[..end]).is_none()));
    }
}
