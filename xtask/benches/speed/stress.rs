//! `stress` against `oj generate-input`, on the same programs and number of jobs.

use std::fs;
use std::path::Path;
use std::time::Duration;

use crate::support::{checkout, oj_rate, root, rustc, stress_rate, write, xtask};

/// oj starts a process for each case, so each program gets a `main` for one.
const GENERATOR_MAIN: &str = r#"
use xtask_runtime::Rng;
#[path = "FILE"] mod generator;
fn main() {
    let seed = u64::from(std::process::id());
    print!("{}", generator::generate(&mut Rng::from_seed(seed), seed as usize % 100 + 1));
}"#;
const FUNCTION_MAIN: &str = r#"
struct Solution;
include!("FILE");
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", Solution::snakes_and_ladders(xtask_runtime::Decoder::new(input.into()).value()));
}"#;

pub fn run() {
    let jobs = std::thread::available_parallelism().unwrap().to_string();
    for (name, main) in
        [("baekjoon_16928", r#"include!("FILE");"#), ("leetcode_909", FUNCTION_MAIN)]
    {
        let ours = stress_rate(checkout(), &[name, "--jobs", &jobs]);
        println!("{name}, {jobs} jobs: {ours:.0} cases/s");
        if let Some(theirs) = peer_rate(name, main, &jobs) {
            println!("  oj generate-input: {theirs:.0} cases/s, {:.1}x", ours / theirs);
        }
    }
    if cfg!(target_os = "linux") {
        let [few, many] = ["10000", "100000"].map(peak_kib);
        println!("xtask's peak memory: {few} KiB over 10,000 cases, {many} KiB over 100,000");
    }
}

fn peer_rate(name: &str, main: &str, jobs: &str) -> Option<f64> {
    let scratch = root();
    let folder = scratch.path();
    let library = folder.join("libxtask_runtime.rlib");
    rustc(
        &checkout().join("xtask/runtime/lib.rs"),
        &library,
        &["--crate-type=rlib", "--crate-name=xtask_runtime"],
    );
    let build = |program: &str, main: &str, file: String| {
        let source = folder.join(format!("{program}.rs"));
        write(source.clone(), main.replace("FILE", checkout().join(file).to_str().unwrap()));
        rustc(
            &source,
            &folder.join(program),
            &["--extern", &format!("xtask_runtime={}", library.display())],
        );
    };
    build("generator", GENERATOR_MAIN, format!("testdata/{name}/generator.rs"));
    build("reference", main, format!("testdata/{name}/reference.rs"));
    build("solution", main, format!("solutions/{name}.rs"));

    oj_rate(folder, ["./solution", "./reference", "./generator"], jobs)
}

fn peak_kib(cases: &str) -> u64 {
    let mut command = xtask(checkout(), &["stress", "909", "--cases", cases]);
    let silent = std::process::Stdio::null;
    // `cargo run` replaces itself with xtask, and the peak starts again.
    let mut child = command.stdout(silent()).stderr(silent()).spawn().unwrap();
    let status_file = Path::new("/proc").join(child.id().to_string()).join("status");
    let mut peak = 0;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(&status_file).unwrap_or_default();
        let reading = status
            .split("VmHWM:")
            .nth(1)
            .and_then(|rest| rest.split_whitespace().next()?.parse().ok());
        peak = reading.unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(20));
    }
    peak
}
