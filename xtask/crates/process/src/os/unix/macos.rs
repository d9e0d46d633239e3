//! Processes as macOS shows them through libproc.

use std::mem::{size_of_val, zeroed};
use std::time::Duration;

use libc::pid_t;

use crate::os::Reading;

pub use libc::__error as errno;

/// No limit gives a stack over 64 MiB, nor changes one whose size was linked in.
pub const SETS_ANY_STACK: bool = false;
/// 512 MiB, the most that the linker allows on Apple silicon.
pub const STACK_LINKER_FLAG: Option<&str> = Some("-Wl,-stack_size,0x20000000");

/// macOS cannot adopt orphans, so a process that leaves its group is out of reach.
pub fn adopt_orphans() -> std::io::Result<()> {
    Ok(())
}

/// macOS has no such call. The launcher kills the program itself, unless the launcher is killed.
pub fn die_with_parent() -> std::io::Result<()> {
    Ok(())
}

/// The leader's process group.
pub fn members(leader: pid_t) -> Vec<pid_t> {
    let mut pids = vec![0; 4096];
    let bytes = size_of_val(pids.as_slice()) as i32;
    // SAFETY: the pointer and size are those of a live vector.
    unsafe { libc::proc_listpgrppids(leader, pids.as_mut_ptr().cast(), bytes) };
    pids.retain(|&pid| pid > 0);
    pids
}

pub fn sample(pid: pid_t) -> Option<Reading> {
    // SAFETY: the struct is all integers, so zeroes are a valid one.
    let mut task: libc::proc_taskinfo = unsafe { zeroed() };
    let size = size_of_val(&task) as i32;
    // SAFETY: the pointer and size are those of a live local.
    let filled =
        unsafe { libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size) };
    if filled != size {
        return None;
    }
    let cpu = from_mach_ticks(task.pti_total_user + task.pti_total_system);
    Some(Reading { cpu, memory: task.pti_resident_size })
}

/// libproc does not tell how long a process has waited for a core.
pub fn time_queued(_pid: pid_t) -> Duration {
    Duration::ZERO
}

/// A tick is a nanosecond on Intel, and longer on Apple silicon.
fn from_mach_ticks(ticks: u64) -> Duration {
    unsafe extern "C" {
        safe fn mach_timebase_info(ratio: &mut [u32; 2]) -> i32;
    }
    let mut ratio = [1, 1];
    mach_timebase_info(&mut ratio);
    Duration::from_nanos(ticks * u64::from(ratio[0]) / u64::from(ratio[1]))
}
