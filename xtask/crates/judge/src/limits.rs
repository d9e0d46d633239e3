//! The limits that hold for a program, and where they come from.

use std::time::Duration;

use xtask_language::Program;
use xtask_model::limits::{Extra, Limits};
use xtask_model::site::Site;
use xtask_workspace::config::Config;

/// Gives the limits of each program of one problem.
#[derive(Clone)]
pub struct LimitRules {
    site: &'static Site,
    /// The problem's limits, before the site adds anything for a language.
    base: Limits,
    has_time_limit: bool,
    has_memory_limit: bool,
    no_extra_time: bool,
    /// The command line's limits, which hold for any language.
    time_ms: Option<u64>,
    memory_mb: Option<u64>,
}

impl LimitRules {
    pub(crate) fn new(site: &'static Site, config: &Config) -> Self {
        // Where the site publishes no limit, one in `problem.toml` is the user's own choice.
        let is_users_limit = config.has_time_limit && !site.publishes_limits;
        Self {
            site,
            base: config.limits,
            has_time_limit: config.has_time_limit,
            has_memory_limit: config.has_memory_limit,
            no_extra_time: config.no_extra_time || is_users_limit,
            time_ms: None,
            memory_mb: None,
        }
    }

    pub fn override_with(&mut self, time_ms: Option<u64>, memory_mb: Option<u64>) {
        (self.time_ms, self.memory_mb) = (time_ms, memory_mb);
        self.base = self.base.with(time_ms, memory_mb);
        self.has_time_limit |= time_ms.is_some();
        self.has_memory_limit |= memory_mb.is_some();
    }

    /// Our default time limit. `None` if the site or the user has set one.
    pub fn default_time(&self) -> Option<Duration> {
        if self.has_time_limit { None } else { Some(self.base.time) }
    }

    /// Our default memory limit. `None` if the site or the user has set one.
    pub fn default_memory(&self) -> Option<u64> {
        if self.has_memory_limit { None } else { Some(self.base.memory) }
    }

    /// The problem's limits, with what the site adds for the program's language.
    pub fn of(&self, program: &Program) -> Limits {
        let Some(recipe) = &program.recipe else { return self.base };
        let mut extra = recipe.source.language.extra(self.site);
        if self.no_extra_time {
            extra.time = Extra::NONE.time;
        }
        let mut limits = self.base.with_extra(extra);
        // The site must grant such a language more, and no statement says how much.
        if limits.memory < recipe.source.language.facts().least_memory {
            limits.memory = Limits::default().memory;
        }
        limits.with(self.time_ms, self.memory_mb)
    }

    pub fn for_helpers(&self) -> Limits {
        self.base.for_helpers()
    }

    /// A debug build is far slower than the judge's build, so it gets a helper's limits.
    pub fn for_debugging(&self) -> Limits {
        self.for_helpers().with(self.time_ms, self.memory_mb)
    }
}
