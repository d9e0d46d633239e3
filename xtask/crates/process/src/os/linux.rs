//! Processes as Linux shows them in `/proc`.

use std::collections::HashMap;
use std::fs;
use std::time::Duration;

use libc::pid_t;
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{getpid, set_child_subreaper};

use super::Sample;

pub use libc::__errno_location as errno;

/// Makes this process the parent of any descendant whose own parent ends.
pub fn adopt_orphans() {
    set_child_subreaper(Some(getpid())).ok();
}

pub fn die_with_parent() -> std::io::Result<()> {
    // SAFETY: it takes plain integers.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) };
    Ok(())
}

/// Every descendant of this process, in the leader's group or not.
pub fn members(_leader: pid_t) -> Vec<pid_t> {
    let mut children: HashMap<pid_t, Vec<pid_t>> = HashMap::new();
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    for pid in entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()) {
        if let Some([parent]) = stat(pid, [4]) {
            children.entry(parent as pid_t).or_default().push(pid);
        }
    }
    let mut members = children.remove(&(std::process::id() as pid_t)).unwrap_or_default();
    let mut visited = 0;
    while let Some(member) = members.get(visited) {
        members.extend(children.remove(member).unwrap_or_default());
        visited += 1;
    }
    members
}

pub fn sample(pid: pid_t) -> Option<Sample> {
    // Its own user and system time, those of the children it has waited for, and its pages.
    let [ticks @ .., pages] = stat(pid, [14, 15, 16, 17, 24])?;
    Some(Sample {
        cpu: Duration::from_millis(ticks.iter().sum::<u64>() * 1000 / clock_ticks_per_second()),
        memory: pages * page_size() as u64,
    })
}

/// Fields of `/proc/PID/stat`, numbered as in proc(5).
fn stat<const N: usize>(pid: pid_t, numbers: [usize; N]) -> Option<[u64; N]> {
    let line = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // Field 2 is the program's name in brackets, and may hold anything.
    let after_name = line.rsplit(|&byte| byte == b')').next()?;
    let fields: Vec<_> = str::from_utf8(after_name).ok()?.split_ascii_whitespace().collect();
    let values = numbers.iter().map(|number| fields.get(number - 3)?.parse().ok());
    values.collect::<Option<Vec<_>>>()?.try_into().ok()
}
