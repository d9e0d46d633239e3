//! A scratch root, and assertions on a run of xtask in it.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};

use serde_json::Value;
use tempfile::TempDir;

/// Only there so that a broken test ends. No test measures speed.
const TIMEOUT: Duration = Duration::from_secs(120);

pub const SUM: &str = "fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let sum: i64 = input.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum();
    println!(\"{sum}\");
}
";

/// The same in other words, since a reference that is a copy of the solution is not asked.
pub const OTHER_SUM: &str = "fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!(\"{}\", text.split_whitespace().flat_map(str::parse::<i64>).sum::<i64>());
}
";

/// Whether a test must be skipped for want of a program. CI skips none.
pub fn lacks(programs: &[&str]) -> bool {
    let Some(missing) = programs.iter().find(|program| !is_installed(program)) else {
        return false;
    };
    assert!(std::env::var_os("CI").unwrap_or_default().is_empty(), "CI must install {missing}");
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    note_skipped(&test, &format!("needs {missing}"));
    true
}

/// Writes past the harness's capture, so that it is seen.
pub fn note_skipped(name: &str, reason: &str) {
    std::io::stderr().write_all(format!("SKIPPED: {name} {reason}\n").as_bytes()).unwrap();
}

fn is_installed(program: &str) -> bool {
    // Under these names, Windows and macOS have stubs that only offer to install the program.
    let runs =
        |name| Command::new(name).arg("--version").output().is_ok_and(|run| run.status.success());
    match program {
        "python3" if cfg!(windows) => runs("python") || runs("py"),
        "javac" if cfg!(target_os = "macos") => runs("javac"),
        _ => xtask_process::os::find_program(program, Path::new(".")).is_some(),
    }
}

/// Windows lets only some users make a link.
pub fn link_if_allowed(target: &Path, link: &Path) {
    #[cfg(unix)]
    std::os::unix::fs::symlink(target, link).unwrap();
    #[cfg(windows)]
    std::os::windows::fs::symlink_dir(target, link).ok();
}

/// Dates a file or a folder.
pub fn set_modified(path: &Path, time: SystemTime) {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    options.read(true);
    #[cfg(windows)]
    {
        use std::os::windows::fs::OpenOptionsExt;
        const WRITE_ATTRIBUTES: u32 = 0x100;
        const OPENS_FOLDERS: u32 = 0x0200_0000;
        options.access_mode(WRITE_ATTRIBUTES).custom_flags(OPENS_FOLDERS);
    }
    options.open(path).unwrap().set_modified(time).unwrap();
}

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn fixture(path: &str) -> PathBuf {
    checkout().join("xtask/tests/fixtures").join(path)
}

/// Each file's stem and text.
pub fn files_in(folder: &Path) -> Vec<(String, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        (path.file_stem().unwrap().to_str().unwrap().into(), fs::read_to_string(path).unwrap())
    };
    let files: Vec<_> = paths.map(read).collect();
    assert!(!files.is_empty());
    files
}

/// What follows `// label: ` on a fixture's lines.
pub fn directives<'a>(text: &'a str, label: &str) -> Vec<&'a str> {
    text.lines().filter_map(|line| line.strip_prefix(&format!("// {label}: "))).collect()
}

/// Why a problem of a `test --json` failed: its own message, or else its first case's.
pub fn message_of(problem: &Value) -> &str {
    problem["message"].as_str().or(problem["cases"][0]["message"].as_str()).unwrap()
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < TIMEOUT, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// One build cache for all roots and all runs of the tests. Its keys are made of content, so a
/// program is built once. `cargo clean` removes it.
fn shared_cache() -> PathBuf {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("builds");
    fs::create_dir_all(&cache).unwrap();
    // This stamp keeps one test's xtask from sweeping away what another test is about to run.
    fs::write(cache.join(".swept"), "\n").unwrap();
    cache
}

pub struct Root {
    folder: TempDir,
    /// A build moves from here to the shared cache, so the two must be on one file system.
    _scratch: Option<TempDir>,
}

impl Root {
    pub fn new() -> Self {
        let root = Self::with_own_cache();
        fs::create_dir_all(root.path("target/judge")).unwrap();
        link_if_allowed(&shared_cache(), &root.path("target/judge/bin"));
        let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        link_if_allowed(scratch.path(), &root.path("target/judge/scratch"));
        Self { _scratch: Some(scratch), ..root }
    }

    /// For a test that looks at the cache or damages it. Like every root's, its path has a space,
    /// a quote and Korean in it, as users' do.
    pub fn with_own_cache() -> Self {
        let folder = tempfile::Builder::new().prefix("연습 root's, ").tempdir().unwrap();
        let root = Self { folder, _scratch: None };
        for folder in ["solutions", "testdata"] {
            fs::create_dir(root.path(folder)).unwrap();
        }
        root
    }

    /// With `baekjoon_1`, which adds numbers.
    pub fn with_sum() -> Self {
        let root = Self::new();
        root.problem("baekjoon_1", SUM, &[("1 2\n", "3\n")]);
        root
    }

    /// With the two problems that the project ships.
    pub fn with_snakes() -> Self {
        let root = Self::new();
        for name in ["leetcode_909", "baekjoon_16928"] {
            let file = format!("solutions/{name}.rs");
            root.write(&file, fs::read(checkout().join(&file)).unwrap());
        }
        for name in ["leetcode_909", "baekjoon_16928", "common"] {
            for entry in walkdir::WalkDir::new(checkout().join("testdata").join(name)) {
                let path = entry.unwrap().into_path();
                if path.is_file() {
                    let relative = path.strip_prefix(checkout()).unwrap().to_str().unwrap();
                    root.write(relative, fs::read(&path).unwrap());
                }
            }
        }
        root
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join(relative)
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        fs::write(self.path(relative), content).unwrap();
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// The cases are named `sample-1` and so on.
    pub fn problem(&self, name: &str, source: &str, cases: &[(&str, &str)]) {
        self.problem_in("rs", name, source, cases);
    }

    pub fn problem_in(&self, extension: &str, name: &str, source: &str, cases: &[(&str, &str)]) {
        self.write(&format!("solutions/{name}.{extension}"), source);
        for (number, (input, expected)) in (1..).zip(cases) {
            self.write(&format!("testdata/{name}/sample-{number}.in"), input);
            self.write(&format!("testdata/{name}/sample-{number}.out"), expected);
        }
    }

    /// `line` is split as a Unix shell would split it. No display or SSH setting is passed on, so
    /// on Linux a test never reaches the clipboard of whoever runs it.
    pub fn command(&self, line: &str) -> Command {
        let is_search = line.starts_with("stress ") && !line.starts_with("stress --");
        assert!(!is_search || line.contains("--seed"), "a test's search needs a seed: {line}");
        let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
        command.args(shlex::split(line).unwrap()).current_dir(self.folder.path());
        for name in
            ["DISPLAY", "WAYLAND_DISPLAY", "SSH_TTY", "SSH_CONNECTION", "CLICOLOR_FORCE", "TMUX"]
        {
            command.env_remove(name);
        }
        command
    }

    pub fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(line), "")
    }

    /// For a test of what a search finds by itself, and not among its earlier findings.
    pub fn forget_findings(&self) {
        fs::remove_dir_all(self.path("target/judge/findings")).ok();
    }

    pub fn feed(&self, line: &str, stdin: &str) -> Run {
        Run::of(&mut self.command(line), stdin)
    }
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command, stdin: &str) -> Self {
        let mut child = piped(command);
        // A command that fails early never reads it.
        child.stdin.take().unwrap().write_all(stdin.as_bytes()).ok();
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}{}", self.stdout, self.stderr);
        self
    }

    /// On either stream.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert!(all.contains(words), "no {words:?} in\n{all}");
        self
    }

    #[track_caller]
    pub fn never_says(self, words: &str) -> Self {
        assert!(
            !self.stdout.contains(words) && !self.stderr.contains(words),
            "{words:?} in {self:#?}"
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no JSON in {self:?}"))
    }

    /// Each problem of a `test --json`, by name.
    pub fn problems(&self) -> Value {
        let problems = self.json()["problems"].as_array().unwrap().clone();
        problems
            .into_iter()
            .map(|problem| (problem["problem"].as_str().unwrap().to_owned(), problem))
            .collect()
    }
}

fn piped(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// A process that runs beside the test, and is killed with it.
pub struct Background {
    pub child: Child,
    lines: Receiver<String>,
}

impl Background {
    pub fn start(command: &mut Command) -> Self {
        let mut child = piped(command);
        let (sender, lines) = mpsc::channel();
        let streams: [Box<dyn Read + Send>; 2] =
            [Box::new(child.stdout.take().unwrap()), Box::new(child.stderr.take().unwrap())];
        for stream in streams {
            let sender = sender.clone();
            std::thread::spawn(move || {
                BufReader::new(stream)
                    .lines()
                    .map_while(Result::ok)
                    .try_for_each(|line| sender.send(line))
            });
        }
        Self { child, lines }
    }

    /// The next line, on either stream, that holds `words`.
    #[track_caller]
    pub fn wait_for(&self, words: &str) -> String {
        let mut lines = std::iter::from_fn(|| self.lines.recv_timeout(TIMEOUT).ok());
        lines.find(|line| line.contains(words)).unwrap_or_else(|| panic!("it never said {words:?}"))
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
