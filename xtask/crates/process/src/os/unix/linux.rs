//! Processes as Linux shows them in `/proc`.

use std::collections::HashMap;
use std::fs;
use std::time::Duration;

use libc::pid_t;
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{getpid, set_child_subreaper};

use crate::os::Reading;

pub use libc::__errno_location as errno;

/// Whether a program that is not ours, such as Python, gets the stack that its caps ask for.
pub const SETS_ANY_STACK: bool = true;
/// What a C compiler needs when it links a program, for that to get a large stack.
pub const STACK_LINKER_FLAG: Option<&str> = None;

/// Makes this process the parent of any descendant whose own parent ends.
pub fn adopt_orphans() -> std::io::Result<()> {
    set_child_subreaper(Some(getpid())).ok();
    Ok(())
}

pub fn die_with_parent() -> std::io::Result<()> {
    // SAFETY: it takes plain integers.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) };
    Ok(())
}

/// Every descendant of this process, in the leader's group or not.
pub fn members(_leader: pid_t) -> Vec<pid_t> {
    let own = std::process::id() as pid_t;
    if fs::exists(format!("/proc/{own}/task/{own}/children")).unwrap_or(false) {
        return descendants(own, listed_children);
    }
    // Without the kernel's lists every process must be read, which takes a tenth of a core.
    let mut children: HashMap<pid_t, Vec<pid_t>> = HashMap::new();
    for pid in numbers_in("/proc") {
        if let Some([parent]) = stat(pid, [4]) {
            children.entry(parent as pid_t).or_default().push(pid);
        }
    }
    descendants(own, |parent| children.remove(&parent).unwrap_or_default())
}

fn descendants(root: pid_t, mut children_of: impl FnMut(pid_t) -> Vec<pid_t>) -> Vec<pid_t> {
    let mut found = children_of(root);
    let mut visited = 0;
    while let Some(&parent) = found.get(visited) {
        found.extend(children_of(parent));
        visited += 1;
    }
    found
}

/// The kernel lists the children of each thread separately.
fn listed_children(parent: pid_t) -> Vec<pid_t> {
    let mut children = Vec::new();
    for thread in numbers_in(&format!("/proc/{parent}/task")) {
        let list = fs::read_to_string(format!("/proc/{parent}/task/{thread}/children"));
        children.extend(list.unwrap_or_default().split_whitespace().flat_map(str::parse::<pid_t>));
    }
    children
}

/// The names in a folder that are numbers.
fn numbers_in(folder: &str) -> Vec<pid_t> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

pub fn sample(pid: pid_t) -> Option<Reading> {
    // Its own user and system time, those of the children it has waited for, and its pages.
    let [ticks @ .., pages] = stat(pid, [14, 15, 16, 17, 24])?;
    Some(Reading {
        cpu: Duration::from_millis(ticks.iter().sum::<u64>() * 1000 / clock_ticks_per_second()),
        memory: pages * page_size() as u64,
    })
}

/// The longest that one of its threads has been ready to run, and has had no core.
pub fn time_queued(pid: pid_t) -> Duration {
    let mut longest = 0;
    for thread in numbers_in(&format!("/proc/{pid}/task")) {
        let line = fs::read_to_string(format!("/proc/{pid}/task/{thread}/schedstat"));
        if let Some(Ok(nanos)) = line.unwrap_or_default().split(' ').nth(1).map(str::parse) {
            longest = longest.max(nanos);
        }
    }
    Duration::from_nanos(longest)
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
