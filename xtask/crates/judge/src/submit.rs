//! The paste check: what passes here and would fail on the judge.

use xtask_language::{Objection, Program, Recipe, Role, Source};
use xtask_model::cause::Crash;
use xtask_workspace::languages::RUST;

use crate::build::Submission;
use crate::judge::Judge;
use crate::overflow::locate_overflow;
use crate::results::{ProblemResult, TestRemark};
use crate::stand_ins::last_borrowed;
use crate::task::{Engine, Task};

#[derive(Default)]
pub struct PasteCheck {
    pub objections: Vec<Objection>,
    /// Each place that overflows, with the cases on which it does, even if the answer is right.
    pub overflows: Vec<(Crash, Vec<String>)>,
}

impl PasteCheck {
    /// `tested` is the result of this source's test. Overflows are looked for on the same cases.
    pub fn of(engine: &Engine, source: &Source, tested: &ProblemResult) -> Self {
        // The test has reported a problem that cannot be read, or a source that does not build.
        let Ok(mut task) = Task::open(engine, &tested.problem) else { return Self::default() };
        if tested.remarks.iter().any(|remark| matches!(remark, TestRemark::StandIns(_))) {
            task.cases = last_borrowed(&task.problem).unwrap_or_default();
        }
        let judge = &Judge::new(task);
        let site = judge.task.problem.site();
        let launcher = &mut engine.pool.launcher();
        let program = judge.runner.build(launcher, &Submission::Source(source.clone())).ok();
        let unbuilt = Recipe { source: source.clone(), site, role: Role::Unparsed };
        let built = program.as_ref().and_then(|program| program.recipe.as_deref());
        let mut objections = source.language.check_paste(
            &engine.builder,
            launcher,
            built.unwrap_or(&unbuilt),
            built.is_some(),
        );

        let size = source.text.len();
        if let Some(limit) = site.source_limit_kib.filter(|limit| size > limit * 1024) {
            let reason = format!("its {size} bytes are over {}'s limit of {limit} KiB", site.title);
            objections.push(Objection { line: None, reason, refuses: true });
        }
        if !site.takes_rust && source.language_name() == RUST {
            let reason = format!("{} takes no Rust", site.title);
            objections.push(Objection { line: None, reason, refuses: true });
        }
        if site.on_windows {
            objections.extend(unix_only(source, site.title));
        }
        objections.sort();
        objections.dedup();
        let overflows = program.map(|program| overflows(judge, &program)).unwrap_or_default();
        Self { objections, overflows }
    }

    pub fn refuses(&self) -> bool {
        self.objections.iter().any(|objection| objection.refuses)
    }
}

fn overflows(judge: &Judge, program: &Program) -> Vec<(Crash, Vec<String>)> {
    let time = judge.task.limits.of(program).wall_time();
    let crashes = judge.task.engine.pool.map(&judge.task.cases, |launcher, case| {
        locate_overflow(&judge.runner, launcher, program, &case.read().ok()?, time)
    });
    let mut places: Vec<(Crash, Vec<String>)> = Vec::new();
    for (case, crash) in judge.task.cases.iter().zip(crashes) {
        let Some(crash) = crash else { continue };
        match places.iter_mut().find(|(known, _)| known.place == crash.place) {
            Some((_, cases)) => cases.push(case.name.clone()),
            None => places.push((crash, vec![case.name.clone()])),
        }
    }
    places
}

/// What fails on a judge that builds on Windows. Each is only a warning if the source has a word
/// that may keep such code from the judge.
fn unix_only(source: &Source, judge: &str) -> Vec<Objection> {
    const GUARDS: [&str; 9] = [
        "cfg",
        "ifdef",
        "ifndef",
        "defined",
        "platform",
        "try",
        "ONLINE_JUDGE",
        "exists",
        "existsSync",
    ];
    let tokens = source.tokens();
    let is_unguarded = !tokens.iter().any(|token| GUARDS.contains(&token.text));
    let finding = |index: usize| {
        let words: Vec<_> = tokens[index..].iter().take(4).map(|token| token.text).collect();
        let reason = match words[..] {
            ["os", ":", ":", module @ ("unix" | "fd")] => {
                format!("`std::os::{module}` does not exist")
            }
            [path, ..] if path.contains("/dev/std") => format!("{path} cannot be opened"),
            ["cfg", "(", "windows", _] => "this code, which was not tested here, is live".into(),
            _ => return None,
        };
        let reason = format!("{judge} was last known to build on Windows, where {reason}");
        Some(Objection { line: Some(tokens[index].line), reason, refuses: is_unguarded })
    };
    (0..tokens.len()).filter_map(finding).collect()
}
