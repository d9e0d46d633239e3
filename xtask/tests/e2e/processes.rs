//! Nothing outlives a run, and nothing about one case spills into another.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};

use crate::support::{Background, Root, Run, eventually};

const LEAVES_A_CHILD: &str = "sleep 600 & echo $! > pid.new; mv pid.new pid";

fn assert_child_dies(root: &Root) {
    let pid = root.read("pid");
    eventually("the child's death", || {
        Run::of(Command::new("sh").args(["-c", &format!("kill -0 {pid}")]), "").code != Some(0)
    });
}

#[test]
fn children_die_at_exit_and_at_a_timeout() {
    let root = Root::with_sum();
    root.run(&format!("test --run '{LEAVES_A_CHILD}; echo 3'")).exits(0);
    assert_child_dies(&root);
    root.run(&format!("test --time-limit-ms 200 --run '{LEAVES_A_CHILD}; wait'"))
        .exits(1)
        .says("TLE");
    assert_child_dies(&root);
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_that_leaves_the_group_dies_too() {
    let root = Root::with_sum();
    root.write(
        "escape.sh",
        format!("setsid sh -c '{LEAVES_A_CHILD}'; until [ -e pid ]; do :; done; echo 3"),
    );
    root.run("test --run 'sh escape.sh'").exits(0);
    assert_child_dies(&root);
}

/// A suite that a script starts in the background ignores the signal, and passes that on.
pub fn obey_ctrl_c(command: &mut Command) {
    // SAFETY: the closure only makes a system call.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        })
    };
}

#[test]
fn ctrl_c_ends_the_command_and_its_children_and_leaves_no_scratch() {
    let root = Root::with_sum();
    let line = format!("test --time-limit-ms 600000 --run '{LEAVES_A_CHILD}; wait'");
    let mut command = root.command(&line);
    obey_ctrl_c(&mut command);
    let mut xtask = Background::start(&mut command);
    eventually("the child's start", || root.path("pid").exists());
    Run::of(Command::new("sh").args(["-c", &format!("kill -INT {}", xtask.child.id())]), "")
        .exits(0);
    assert_eq!(xtask.child.wait().unwrap().signal(), Some(libc::SIGINT));
    assert_child_dies(&root);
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
fn the_memory_of_a_commands_children_counts() {
    let root = Root::with_sum();
    let hoarder = r#"awk "BEGIN { s = \"x\"; while (1) s = s s }" | cat"#;
    root.run(&format!("test --memory-limit-mb 32 --time-limit-ms 20000 --run '{hoarder}'"))
        .exits(1)
        .says("MLE");
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let root = Root::with_sum();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        root.command("test --run true").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.signal(), output.stderr), (Some(libc::SIGPIPE), Vec::new()));
}
