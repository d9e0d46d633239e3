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

    pub fn plus(self, more: Usage) -> Self {
        Self { time: self.time + more.time, memory: self.memory + more.memory }
    }

    pub fn with_extra(self, Extra { time, memory }: Extra) -> Self {
        Self {
            time: self.time * time.0 + Duration::from_secs(time.1),
            memory: self.memory * memory.0 + memory.1 * MIB,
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

/// What a site grants a slower language. Each pair is a factor, and then seconds or megabytes to add.
#[derive(Clone, Copy, Debug)]
pub struct Extra {
    pub time: (u32, u64),
    pub memory: (u64, u64),
}

impl Extra {
    pub const NONE: Self = Self { time: (1, 0), memory: (1, 0) };
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// CPU time.
    pub time: Duration,
    /// Peak resident memory, in bytes.
    pub memory: u64,
}

impl Usage {
    pub const fn new(milliseconds: u64, megabytes: u64) -> Self {
        Self { time: Duration::from_millis(milliseconds), memory: megabytes * MIB }
    }

    pub fn max(self, other: Self) -> Self {
        Self { time: self.time.max(other.time), memory: self.memory.max(other.memory) }
    }
}
