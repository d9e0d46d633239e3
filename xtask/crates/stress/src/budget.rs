//! How a search shares out its time.

use std::time::Duration;

/// With fewer small inputs than this, finding nothing says little.
pub const LEAST_CASES: u64 = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Budget {
    /// A few seconds, and up to about thirty where the programs are slow.
    Default,
    /// The search ends at whichever comes first.
    Fixed { cases: u64, time: Duration },
    /// The short look that `copy` takes. It waits for nothing that is slow.
    Glance,
}

/// No new input of a stage is started past its deadline, which counts from the search's start.
pub struct Schedule {
    pub cases: u64,
    /// For testcase.ac's fixed inputs.
    pub given: Duration,
    /// For trying every input of a small domain.
    pub exhaustive: Duration,
    /// For the first [`LEAST_CASES`] small inputs, and for the others that precede the largest.
    pub least: Duration,
    pub before_largest: Duration,
    pub largest: Duration,
    pub end: Duration,
    /// How long the small inputs get in all, and how long if they have been few.
    pub small_time: Duration,
    pub small_time_if_few: Duration,
    /// How long the reference gets on an input that it may be too slow for.
    pub patience: Duration,
    /// How long one run of the solution may take, if not its whole limit.
    pub longest_run: Option<Duration>,
    pub shrink_time: Duration,
    /// The largest inputs are cut to this.
    pub most_bytes: usize,
}

impl Budget {
    pub(crate) fn schedule(self) -> Schedule {
        let (seconds, milliseconds) = (Duration::from_secs, Duration::from_millis);
        match self {
            Self::Default => Schedule {
                given: seconds(8),
                exhaustive: seconds(25),
                least: seconds(20),
                before_largest: seconds(3),
                largest: seconds(18),
                small_time: seconds(5),
                small_time_if_few: seconds(12),
                ..Schedule::within(u64::MAX, seconds(28))
            },
            Self::Fixed { cases, time } => Schedule::within(cases, time),
            Self::Glance => Schedule {
                patience: milliseconds(400),
                longest_run: Some(seconds(3)),
                shrink_time: milliseconds(700),
                most_bytes: 4 << 20,
                ..Schedule::within(u64::MAX, milliseconds(1500))
            },
        }
    }
}

impl Schedule {
    fn within(cases: u64, time: Duration) -> Self {
        Self {
            cases,
            given: time / 3,
            exhaustive: time,
            least: time / 2,
            before_largest: time / 3,
            largest: time,
            end: time,
            small_time: time,
            small_time_if_few: time,
            patience: Duration::from_secs(3),
            longest_run: None,
            shrink_time: Duration::from_secs(10),
            most_bytes: 64 << 20,
        }
    }
}
