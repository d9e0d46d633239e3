//! Nothing outlives a run, and nothing about one case spills into another.

use std::fs::File;
use std::process::{Child, Command, Stdio};

use crate::support::{Background, Root, Run, eventually};

/// Starts a child, which locks the file `HELD` for as long as it lives. `THEN` says what comes next.
const PARENT: &str = r#"use std::{env, fs, process::Command, thread::sleep, time::Duration};
fn main() {
    let (held, then) = (env::var("HELD").unwrap(), env::var("THEN").unwrap());
    if env::args().len() > 1 {
        let file = fs::File::create(format!("{held}.new")).unwrap();
        file.lock().unwrap();
        fs::rename(format!("{held}.new"), held).unwrap();
        let _hoard = std::hint::black_box(vec![1u8; if then == "hoards" { 100 << 20 } else { 0 }]);
        return sleep(Duration::from_secs(600));
    }
    let mut child = Command::new(env::current_exe().unwrap()).arg("child").spawn().unwrap();
    while !fs::exists(&held).unwrap() { sleep(Duration::from_millis(1)) }
    if then != "leaves" { child.wait().unwrap(); }
    println!("3");
}"#;

fn with_parent(root: &Root, line: &str, then: &str) -> Command {
    root.problem("baekjoon_1", PARENT, &[("", "3")]);
    std::fs::remove_file(root.path("held")).ok();
    let mut command = root.command(line);
    command.env("HELD", root.path("held")).env("THEN", then);
    command
}

fn assert_child_dies(root: &Root) {
    let held = File::open(root.path("held")).unwrap();
    eventually("the child's death", || held.try_lock().is_ok());
}

#[test]
fn children_die_at_exit_and_at_a_timeout() {
    let root = Root::new();
    Run::of(&mut with_parent(&root, "test", "leaves"), "").exits(0);
    assert_child_dies(&root);
    Run::of(&mut with_parent(&root, "test --time-limit-ms 300", "waits"), "").exits(1).says("TLE");
    assert_child_dies(&root);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs setsid")]
fn a_child_that_leaves_the_group_dies_too() {
    let root = Root::with_sum();
    let leaves_a_child = "sleep 600 & echo $! > pid.new; mv pid.new pid";
    root.write(
        "escape.sh",
        format!("setsid sh -c '{leaves_a_child}'; until [ -e pid ]; do :; done; echo 3"),
    );
    root.run("test --run 'sh escape.sh'").exits(0);
    let probe = format!("kill -0 {}", root.read("pid"));
    eventually("the child's death", || {
        Run::of(Command::new("sh").args(["-c", &probe]), "").code != Some(0)
    });
}

/// A suite that a script starts in the background ignores the signal, and passes that on.
#[cfg(unix)]
pub fn obey_ctrl_c(command: &mut Command) {
    // SAFETY: the closure only makes a system call.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        })
    };
}

#[cfg(unix)]
pub fn press_ctrl_c(child: &Child) {
    // SAFETY: it takes plain integers.
    assert_eq!(unsafe { libc::kill(child.id() as i32, libc::SIGINT) }, 0);
}

/// Windows can send an interrupt only to a whole group, and then only as Ctrl-Break.
#[cfg(windows)]
pub fn obey_ctrl_c(command: &mut Command) {
    xtask_process::os::in_own_group(command);
}

#[cfg(windows)]
pub fn press_ctrl_c(child: &Child) {
    use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, GenerateConsoleCtrlEvent};
    // SAFETY: it takes plain integers.
    assert_ne!(unsafe { GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, child.id()) }, 0);
}

#[test]
fn ctrl_c_ends_the_command_and_its_children_and_leaves_no_scratch() {
    let root = Root::new();
    let mut command = with_parent(&root, "test --time-limit-ms 600000", "waits");
    obey_ctrl_c(&mut command);
    let mut xtask = Background::start(&mut command);
    eventually("the child's start", || root.path("held").exists());
    press_ctrl_c(&xtask.child);
    let status = xtask.child.wait().unwrap();
    #[cfg(unix)]
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&status), Some(libc::SIGINT));
    #[cfg(windows)]
    assert_eq!(status.code(), Some(windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT));
    assert_child_dies(&root);
    assert_scratch_goes(&root);
}

#[test]
fn nothing_outlives_a_command_that_is_killed() {
    let root = Root::new();
    let xtask = Background::start(&mut with_parent(&root, "test --time-limit-ms 600000", "waits"));
    eventually("the child's start", || root.path("held").exists());
    drop(xtask);
    assert_child_dies(&root);
    assert_scratch_goes(&root);
}

fn assert_scratch_goes(root: &Root) {
    eventually("the clean-up", || {
        root.path("target/judge/scratch").read_dir().unwrap().count() == 0
    });
}

#[test]
fn a_large_unread_input_neither_hangs_nor_counts_as_memory() {
    let root = Root::new();
    let large = "1 ".repeat(25 << 20);
    root.problem("baekjoon_1", r#"fn main() { println!("3") }"#, &[(&large, "3"), ("", "3")]);
    root.run("test --jobs 1 --memory-limit-mb 16").exits(0).says("AC  2 cases");
}

#[test]
fn the_memory_of_a_programs_children_counts() {
    let root = Root::new();
    let line = "test --memory-limit-mb 32 --time-limit-ms 20000";
    Run::of(&mut with_parent(&root, line, "hoards"), "").exits(1).says("MLE");
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let root = Root::with_sum();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        root.command("test --run 'exit 0'").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    #[cfg(unix)]
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&output.status), Some(libc::SIGPIPE));
    assert_eq!((output.status.success(), output.stderr), (false, Vec::new()));
}
