//! Roots, commands and clocks for the benchmarks.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// An empty root.
pub fn root() -> TempDir {
    let root = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    for folder in ["solutions", "testdata"] {
        fs::create_dir(root.path().join(folder)).unwrap();
    }
    root
}

pub fn write(path: PathBuf, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

/// `cargo xtask` as a user runs it, Cargo's own start-up included.
pub fn xtask(root: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(checkout()).arg("xtask").arg("--root").arg(root).args(arguments);
    command
}

/// `$OJ`, or else `oj`, cut off from the network where possible: it looks for updates.
pub fn oj(arguments: &[&str]) -> Option<Command> {
    let program = std::env::var("OJ").unwrap_or("oj".into());
    let works = |words: &[&str]| {
        Command::new(words[0]).args(&words[1..]).output().is_ok_and(|run| run.status.success())
    };
    let offline: &[&str] =
        if works(&["unshare", "-rn", "true"]) { &["unshare", "-rn"] } else { &[] };
    let words = [offline, &[&program]].concat();
    if !works(&[&words[..], &["--version"]].concat()) {
        println!("oj was not found, so there is no ratio to it; `pip install online-judge-tools`");
        return None;
    }
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).args(arguments);
    Some(command)
}

pub fn json(mut command: Command) -> serde_json::Value {
    serde_json::from_slice(&command.output().unwrap().stdout).unwrap()
}

/// The seconds that one successful run takes.
pub fn time(command: &mut Command) -> f64 {
    let started = Instant::now();
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    assert!(status.success(), "{command:?} failed");
    started.elapsed().as_secs_f64()
}

/// The median of five measurements, after one to warm up.
pub fn median(mut measure: impl FnMut() -> f64) -> f64 {
    let mut values: Vec<_> = (0..6).map(|_| measure()).skip(1).collect();
    values.sort_by(f64::total_cmp);
    values[2]
}

pub fn rustc(source: &Path, binary: &Path, flags: &[&str]) {
    time(
        Command::new("rustc")
            .args(["-O", "-Awarnings", "--edition=2024"])
            .args(flags)
            .arg(source)
            .arg("-o")
            .arg(binary),
    );
}

/// Cases a second over a search of the default length, the largest inputs' time included.
pub fn stress_rate(root: &Path, arguments: &[&str]) -> f64 {
    median(|| {
        let report = json(xtask(root, &[&["stress", "--json"], arguments].concat()));
        assert_eq!(report["verdict"], "AC", "{report}");
        report["cases"].as_f64().unwrap() / report["search_seconds"].as_f64().unwrap()
    })
}

/// The same for `oj generate-input`, given the three programs' commands.
pub fn oj_rate(
    folder: &Path,
    [solution, reference, generator]: [&str; 3],
    jobs: &str,
) -> Option<f64> {
    let hack = ["--hack-actual", solution, "--hack-expected", reference, generator, "1"];
    let mut peer = oj(&[&["generate-input", "-d", "cases", "-j", jobs], &hack[..]].concat())?;
    let log = fs::File::create(folder.join("log")).unwrap();
    let mut child =
        peer.current_dir(folder).stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
    let attempts_after = |seconds| {
        std::thread::sleep(Duration::from_secs(seconds));
        let log = fs::read_to_string(folder.join("log")).unwrap();
        log.lines()
            .filter(|line| line.starts_with("[INFO]") && line.ends_with("-th attempt"))
            .count()
    };
    // It runs until it finds a failure, so its log is read twice, leaving its start-up out.
    let (first, last) = (attempts_after(2), attempts_after(6));
    child.kill().and_then(|()| child.wait()).unwrap();
    Some((last - first) as f64 / 6.0)
}
