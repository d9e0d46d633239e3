//! What a program may use, and what it did use.

use std::time::Duration;

pub const MIB: u64 = 1 << 20;

/// The largest limits a user may set: a day and a tebibyte.
pub const MAX_TIME_LIMIT_MS: u64 = 86_400_000;
pub const MAX_MEMORY_LIMIT_MB: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Peak resident memory, in bytes.
    pub memory: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(2), memory: 512 * MIB }
    }
}

impl Limits {
    pub fn with(self, time_ms: Option<u64>, memory_mb: Option<u64>) -> Self {
        Self {
            time: time_ms.map_or(self.time, Duration::from_millis),
            memory: memory_mb.map_or(self.memory, |megabytes| megabytes * MIB),
        }
    }

    /// A helper program is allowed to be slow: a reference is often brute force.
    pub fn for_helpers(self) -> Self {
        Self { time: self.time.max(Duration::from_secs(10)), memory: self.memory.max(2048 * MIB) }
    }

    pub fn wall_time(self) -> Duration {
        2 * self.time + Duration::from_secs(1)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// CPU time.
    pub time: Duration,
    /// Peak resident memory, in bytes.
    pub memory: u64,
}

impl Usage {
    pub fn max(self, other: Self) -> Self {
        Self { time: self.time.max(other.time), memory: self.memory.max(other.memory) }
    }
}
