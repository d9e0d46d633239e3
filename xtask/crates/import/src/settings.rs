//! The lines of `problem.toml` that a draft gives.

use xtask_statement::Draft;
use xtask_workspace::config::Setting;
use xtask_workspace::files;

pub fn of(draft: &Draft) -> Vec<Setting> {
    let limit = |limit: Option<u64>| limit.map(|limit| (limit as i64).into());
    let file = |name: &Option<String>| {
        name.as_ref().filter(|name| files::is_plain_name(name)).map(Into::into)
    };
    let settings = [
        ("title", draft.title.as_ref().map(Into::into)),
        ("url", draft.url.as_ref().map(Into::into)),
        ("time_limit_ms", limit(draft.time_limit_ms)),
        ("memory_limit_mb", limit(draft.memory_limit_mb)),
        ("checker", draft.checker.map(|checker| checker.to_string().into())),
        ("tolerance", draft.tolerance.map(Into::into)),
        ("ignore_case", draft.ignore_case.then(|| true.into())),
        ("many_answers", draft.many_answers.then(|| true.into())),
        ("interactive", draft.interactive.then(|| true.into())),
        ("no_extra_time", draft.no_extra_time.then(|| true.into())),
        ("difficulty", draft.difficulty.as_ref().map(Into::into)),
        ("tags", (!draft.tags.is_empty()).then(|| draft.tags.iter().collect())),
        ("input_file", file(&draft.input_file)),
        ("output_file", file(&draft.output_file)),
    ];
    settings.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}
