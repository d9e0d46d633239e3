//! A program and all that it starts: measured and killed as one.
//!
//! The launcher itself joins a job, so every descendant is in that job from its first instruction.
//! The family is the job without the launcher.

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use std::time::Duration;

use windows_sys::Win32::Foundation::{FALSE, FILETIME, STATUS_BREAKPOINT, WAIT_TIMEOUT};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, IsProcessInJob,
    JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetProcessTimes, OpenProcess, PROCESS_QUERY_INFORMATION,
    PROCESS_SYNCHRONIZE, PROCESS_TERMINATE, PROCESS_VM_READ, TerminateProcess, WaitForSingleObject,
};

use super::check;
use crate::os::Reading;
use crate::{Caps, End};

/// The job closes when the launcher ends for any reason, and the system then kills its members.
static JOB: OnceLock<OwnedHandle> = OnceLock::new();

/// How long a killed process gets to let go of its files.
const DYING_MS: u32 = 5000;

/// Keeps every descendant of this process within its reach.
pub fn adopt_orphans() -> io::Result<()> {
    // SAFETY: no pointer is given, and nothing else owns the new handle.
    let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
    let job: OwnedHandle = job.try_into().map_err(|_| io::Error::last_os_error())?;
    let job = JOB.get_or_init(|| job).as_raw_handle();
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    // The second flag keeps a crash from waiting on a dialog.
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    let (kind, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
    // SAFETY: the job is open, and the pointer and size are those of a live local.
    unsafe {
        check(SetInformationJobObject(job, kind, (&raw const limits).cast(), size))?;
        check(AssignProcessToJobObject(job, GetCurrentProcess()))
    }
}

/// Dropping a family kills every member. A launcher has one family at a time.
pub struct Family {
    leader: Child,
    /// What earlier families took.
    earlier_cpu: Duration,
}

impl Family {
    /// Windows has no limit on addresses or on a file's size, and a stack's size is in the program.
    pub fn spawn(mut command: Command, _caps: &Caps) -> io::Result<Self> {
        // Microsoft's linkers would share a server, which dies with the family that started it.
        command.env("_MSPDBSRV_ENDPOINT_", format!("xtask-{}", std::process::id()));
        let earlier_cpu = descendants_cpu();
        Ok(Self { leader: command.spawn()?, earlier_cpu })
    }

    /// The time of all that have been members, and the memory of those that are alive.
    pub fn sample(&mut self) -> Reading {
        let working_set = |member: &OwnedHandle| memory(member.as_raw_handle()).WorkingSetSize;
        Reading { cpu: self.cpu(), memory: members().iter().map(working_set).sum::<usize>() as u64 }
    }

    fn cpu(&self) -> Duration {
        descendants_cpu().saturating_sub(self.earlier_cpu)
    }

    /// Windows does not tell how long the machine's other work has held a process up.
    pub fn time_queued(&self) -> Duration {
        Duration::ZERO
    }

    /// How the leader ended and the most it used, once it has ended.
    pub fn leader_exit(&mut self) -> io::Result<Option<(End, Reading)>> {
        let Some(status) = self.leader.try_wait()? else { return Ok(None) };
        Ok(Some((end_of(status.code().unwrap_or(1)), self.used())))
    }

    pub fn kill_leader(&mut self) -> io::Result<(End, Reading)> {
        self.leader.kill()?;
        Ok((end_of(self.leader.wait()?.code().unwrap_or(1)), self.used()))
    }

    fn used(&self) -> Reading {
        Reading { cpu: self.cpu(), memory: memory(self.leader_handle()).PeakWorkingSetSize as u64 }
    }

    pub(super) fn leader_handle(&self) -> RawHandle {
        self.leader.as_raw_handle()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // A member may start another before it is killed.
        loop {
            let mut killed = members();
            // SAFETY: the handles are open.
            unsafe {
                killed.retain(|member| TerminateProcess(member.as_raw_handle(), 1) != FALSE);
                for member in &killed {
                    WaitForSingleObject(member.as_raw_handle(), DYING_MS);
                }
            }
            if killed.is_empty() {
                break;
            }
        }
    }
}

/// An exception that nothing handles becomes the exit code.
fn end_of(code: i32) -> End {
    const SYSTEM_ERRORS: std::ops::RangeInclusive<u32> = 0xC000_0000..=0xC000_FFFF;
    if SYSTEM_ERRORS.contains(&(code as u32)) || code == STATUS_BREAKPOINT {
        End::Signalled(code)
    } else {
        End::Exited(code)
    }
}

fn job() -> RawHandle {
    JOB.get().expect("a launcher joins its job first").as_raw_handle()
}

/// # Safety
///
/// `T` must be the structure that goes with `kind`.
unsafe fn ask_job<T>(kind: JOBOBJECTINFOCLASS, answer: &mut T) {
    let size = size_of::<T>() as u32;
    // SAFETY: the job is open, and the pointer and size are those of a live value.
    unsafe { QueryInformationJobObject(job(), kind, (&raw mut *answer).cast(), size, null_mut()) };
}

/// The processes in the job that are running, except this one.
fn members() -> Vec<OwnedHandle> {
    /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room. A longer list is cut short.
    #[repr(C)]
    struct List {
        total: u32,
        listed: u32,
        ids: [usize; 1024],
    }
    let mut list = List { total: 0, listed: 0, ids: [0; 1024] };
    // SAFETY: the structure is laid out as that kind's is.
    unsafe { ask_job(JobObjectBasicProcessIdList, &mut list) };
    let ids = list.ids.iter().take(list.listed as usize).map(|&id| id as u32);
    ids.filter(|&id| id != std::process::id()).filter_map(open_member).collect()
}

fn open_member(id: u32) -> Option<OwnedHandle> {
    let access =
        PROCESS_QUERY_INFORMATION | PROCESS_VM_READ | PROCESS_TERMINATE | PROCESS_SYNCHRONIZE;
    // SAFETY: nothing else owns the new handle, and the pointer is to a live local.
    unsafe {
        let process = HandleOrNull::from_raw_handle(OpenProcess(access, FALSE, id));
        let process = OwnedHandle::try_from(process).ok()?;
        // The id may have gone to a stranger since it was listed.
        let mut is_member = FALSE;
        IsProcessInJob(process.as_raw_handle(), job(), &mut is_member);
        let is_running = WaitForSingleObject(process.as_raw_handle(), 0) == WAIT_TIMEOUT;
        if is_member != FALSE && is_running { Some(process) } else { None }
    }
}

/// The time that all this process's descendants have taken, whether they are alive or not.
fn descendants_cpu() -> Duration {
    let mut job = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
    let [mut started, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the structure is that kind's, and the pointers are to live locals.
    unsafe {
        ask_job(JobObjectBasicAccountingInformation, &mut job);
        GetProcessTimes(GetCurrentProcess(), &mut started, &mut ended, &mut kernel, &mut user);
    }
    let ticks =
        |time: FILETIME| i64::from(time.dwHighDateTime) << 32 | i64::from(time.dwLowDateTime);
    let others = job.TotalKernelTime + job.TotalUserTime - ticks(kernel) - ticks(user);
    Duration::from_nanos(100 * others.max(0) as u64)
}

/// All zeroes if the system does not tell.
fn memory(process: RawHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the pointer and size are those of a live local.
    unsafe { K32GetProcessMemoryInfo(process, &mut counters, size_of_val(&counters) as u32) };
    counters
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_negative_exit_code_is_no_exception() {
        let violation = 0xC000_0005_u32 as i32;
        assert_eq!(
            [0, -1, violation].map(end_of),
            [End::Exited(0), End::Exited(-1), End::Signalled(violation)]
        );
    }
}
