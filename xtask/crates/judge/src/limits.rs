//! The limits that hold for a program, and where they come from.

use std::time::Duration;

use xtask_language::Program;
use xtask_model::limits::{Extra, Limits};

use crate::Judge;

/// The command line's time and memory, which hold for any language.
#[derive(Clone, Copy, Default)]
pub(crate) struct Overrides {
    time_ms: Option<u64>,
    memory_mb: Option<u64>,
}

impl Overrides {
    pub(crate) fn apply(self, limits: Limits) -> Limits {
        limits.with(self.time_ms, self.memory_mb)
    }
}

/// Our own limits, where they are in force, before any allowance for the language. Each is `None`
/// if the site or the user has set that limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DefaultLimits {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
}

impl Judge<'_> {
    pub fn override_limits(&mut self, time_ms: Option<u64>, memory_mb: Option<u64>) {
        self.overrides = Overrides { time_ms, memory_mb };
        self.config.limits = self.overrides.apply(self.config.limits);
        self.config.has_time_limit |= time_ms.is_some();
        self.config.has_memory_limit |= memory_mb.is_some();
    }

    pub fn default_limits(&self) -> DefaultLimits {
        let Limits { time, memory } = self.config.limits;
        DefaultLimits {
            time: if self.config.has_time_limit { None } else { Some(time) },
            memory: if self.config.has_memory_limit { None } else { Some(memory) },
        }
    }

    /// The problem's limits, with what the site adds for the program's language.
    pub fn limits_of(&self, program: &Program) -> Limits {
        let site = self.problem.site();
        let mut extra = match &program.recipe {
            Some(recipe) => recipe.source.language.extra(site),
            None => Extra::NONE,
        };
        // Where the site publishes no limit, one in `problem.toml` is the user's own choice.
        let is_users_limit = self.config.has_time_limit && !site.publishes_limits;
        if self.config.no_extra_time || is_users_limit {
            extra.time = Extra::NONE.time;
        }
        let mut limits = self.config.limits.with_extra(extra);
        // The site then grants the language more, and no statement says how much.
        if program
            .recipe
            .as_ref()
            .is_some_and(|own| limits.memory < own.source.language.facts().least_memory)
        {
            limits.memory = Limits::default().memory;
        }
        self.overrides.apply(limits)
    }

    pub fn helper_limits(&self) -> Limits {
        self.config.limits.for_helpers()
    }
}
