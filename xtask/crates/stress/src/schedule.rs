//! How a search divides its time among its stages, and the deadline that stops all of them.

use std::time::{Duration, Instant};

/// With fewer small inputs than this, finding nothing says little.
pub const LEAST_CASES: u64 = 200;

/// A largest input may have this many bytes for each second of a search, within these two bounds.
const BYTES_PER_SECOND: f64 = (8 << 20) as f64;
const LEAST_BYTES: usize = 4 << 20;
const MOST_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Budget {
    /// A few seconds, and up to thirty where the programs are slow.
    Default,
    /// The search ends after this many inputs or this much time, whichever comes first.
    Fixed { cases: u64, time: Duration },
    /// The short search of `copy`. The problem's cases are left out, since `copy` has run them.
    Glance,
}

/// The limits of a search. The fields from `listed` to `shrinking_limits` are moments, counted from
/// the search's start. A stage starts no input after its moment.
pub struct Schedule {
    /// The most inputs to try.
    pub cases: u64,
    /// For the problem's cases and for fixed inputs.
    pub listed: Duration,
    /// For trying every input of a small domain.
    pub domain: Duration,
    /// For the first [`LEAST_CASES`] small inputs.
    pub least: Duration,
    /// For the other small inputs that come before the largest.
    pub before_largest: Duration,
    pub largest: Duration,
    /// For every stage.
    pub end: Duration,
    /// A program that is still running then is stopped.
    pub deadline: Duration,
    /// Shrinking a TLE or an MLE ends here, since each try may take the whole time limit.
    pub shrinking_limits: Duration,

    /// How long the small inputs get in all, and how long if only a few fit into that time.
    pub small_time: Duration,
    pub small_time_if_few: Duration,
    /// How long the reference gets on an input that it may be too slow for.
    pub reference_time: Duration,
    pub shrink_time: Duration,
    /// The largest inputs are cut to this.
    pub most_bytes: usize,
}

impl Budget {
    pub(crate) fn schedule(self) -> Schedule {
        let (seconds, milliseconds) = (Duration::from_secs, Duration::from_millis);
        match self {
            Self::Default => Schedule {
                domain: seconds(15),
                least: seconds(10),
                before_largest: seconds(3),
                largest: seconds(19),
                deadline: seconds(28),
                shrinking_limits: seconds(29),
                small_time: seconds(5),
                small_time_if_few: seconds(12),
                ..Schedule::within(u64::MAX, seconds(25))
            },
            Self::Fixed { cases, time } => Schedule::within(cases, time),
            Self::Glance => Schedule {
                deadline: seconds(4),
                shrinking_limits: Duration::ZERO,
                reference_time: milliseconds(400),
                shrink_time: milliseconds(700),
                most_bytes: LEAST_BYTES,
                ..Schedule::within(u64::MAX, milliseconds(1500))
            },
        }
    }
}

impl Schedule {
    fn within(cases: u64, time: Duration) -> Self {
        let bytes = (time.as_secs_f64() * BYTES_PER_SECOND) as usize;
        Self {
            cases,
            listed: time / 3,
            domain: time - time / 4,
            least: time / 2,
            before_largest: time / 3,
            largest: time,
            end: time,
            deadline: time.saturating_add(Duration::from_millis(1500)),
            shrinking_limits: Duration::MAX,
            small_time: time,
            small_time_if_few: time,
            reference_time: Duration::from_secs(3).min(time / 2),
            shrink_time: Duration::from_secs(10),
            most_bytes: bytes.clamp(LEAST_BYTES, MOST_BYTES),
        }
    }
}

/// The moment at which work must stop. `None` sets no limit.
#[derive(Clone, Copy)]
pub struct Deadline(pub Option<Instant>);

impl Deadline {
    pub const NEVER: Self = Self(None);

    pub fn after(start: Instant, time: Duration) -> Self {
        Self(start.checked_add(time))
    }

    pub fn time_left(self) -> Duration {
        match self.0 {
            Some(moment) => moment.saturating_duration_since(Instant::now()),
            None => Duration::MAX,
        }
    }

    pub fn has_passed(self) -> bool {
        self.time_left().is_zero()
    }
}
