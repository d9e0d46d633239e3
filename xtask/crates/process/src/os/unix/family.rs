//! A program and all that it starts: started under resource limits, measured and killed as one.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use libc::pid_t;
use rustix::process::{
    Pid, Resource, Rlimit, Signal, getrlimit, kill_process, kill_process_group, setrlimit,
};
use xtask_runtime::MAX_RSS_UNIT;

use super::{in_own_group, platform};
use crate::os::Reading;
use crate::{Caps, End};

/// Dropping a family kills every member. A launcher has one family at a time.
pub struct Family {
    leader: pid_t,
    members: Vec<pid_t>,
    samples_taken: u32,
}

impl Family {
    /// Finding the members costs far more than measuring them.
    const SAMPLES_PER_LISTING: u32 = 5;

    pub fn spawn(mut command: Command, caps: &Caps) -> io::Result<Self> {
        let limits = [
            (Resource::Stack, caps.stack),
            (Resource::As, caps.address_space),
            (Resource::Fsize, caps.file_size),
            (Resource::Core, Some(0)),
        ];
        // The launcher sets the limits on itself, and the child inherits them. Code that the child
        // ran before `exec` would count as the program's memory.
        let own = limits.map(|(resource, wanted)| {
            let own = getrlimit(resource);
            let current = wanted.map(|wanted| wanted.min(own.maximum.unwrap_or(u64::MAX)));
            // Where the system refuses, the program runs with the limit that is there.
            setrlimit(resource, Rlimit { current: current.or(own.current), ..own }).ok();
            (resource, own)
        });
        // SAFETY: the function only makes a system call.
        unsafe { command.pre_exec(platform::die_with_parent) };
        let spawned = in_own_group(&mut command).spawn();
        for (resource, own) in own {
            setrlimit(resource, own).ok();
        }
        let leader = spawned?.id() as pid_t;
        Ok(Self { leader, members: Vec::new(), samples_taken: 0 })
    }

    /// The sum over the members that are alive.
    pub fn sample(&mut self) -> Reading {
        if self.samples_taken.is_multiple_of(Self::SAMPLES_PER_LISTING) {
            self.members = platform::members(self.leader);
        }
        self.samples_taken = self.samples_taken.wrapping_add(1);
        let samples = self.members.iter().filter_map(|&member| platform::sample(member));
        samples.fold(Reading::default(), |sum, sample| Reading {
            cpu: sum.cpu + sample.cpu,
            memory: sum.memory + sample.memory,
        })
    }

    /// How long the family has waited for a core, because of the machine's other work.
    pub fn time_queued(&self) -> Duration {
        self.members.iter().map(|&member| platform::time_queued(member)).max().unwrap_or_default()
    }

    /// How the leader ended and the most it used, once it has ended.
    pub fn leader_exit(&self) -> io::Result<Option<(End, Reading)>> {
        reap(self.leader, libc::WNOHANG)
    }

    pub fn kill_leader(&self) -> io::Result<(End, Reading)> {
        kill(self.leader);
        reap(self.leader, 0)?.ok_or_else(|| io::Error::other("it cannot be killed"))
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        if let Some(group) = Pid::from_raw(self.leader) {
            kill_process_group(group, Signal::KILL).ok();
        }
        // Whoever left the group is an adopted child by now, or a descendant of one.
        while let Ok(ended) = reap(-1, libc::WNOHANG) {
            if ended.is_none() {
                let killed = platform::members(self.leader).into_iter().filter(|&pid| kill(pid));
                if killed.count() == 0 {
                    break;
                }
                std::thread::sleep(Duration::from_millis(1));
            }
        }
    }
}

fn kill(target: pid_t) -> bool {
    Pid::from_raw(target).is_some_and(|pid| kill_process(pid, Signal::KILL).is_ok())
}

fn reap(child: pid_t, options: i32) -> io::Result<Option<(End, Reading)>> {
    let mut status = 0;
    // SAFETY: rusage is all integers, so zeroes are a valid one.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    loop {
        // SAFETY: both pointers are to live locals. rustix has no wait that gives the usage.
        match unsafe { libc::wait4(child, &mut status, options, &mut usage) } {
            0 => return Ok(None),
            -1 if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => {}
            -1 => return Err(io::Error::last_os_error()),
            _ => break,
        }
    }
    let end = if libc::WIFSIGNALED(status) {
        End::Signalled(libc::WTERMSIG(status))
    } else {
        End::Exited(libc::WEXITSTATUS(status))
    };
    let span = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let cpu = span(usage.ru_utime) + span(usage.ru_stime);
    Ok(Some((end, Reading { cpu, memory: usage.ru_maxrss as u64 * MAX_RSS_UNIT })))
}
