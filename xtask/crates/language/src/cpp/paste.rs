//! The paste check's rules for C++.

use super::driver::NODES;
use super::syntax::Code;
use crate::{Objection, Recipe, Role};

pub fn check(Recipe { source, site, role }: &Recipe, builds: bool) -> Vec<Objection> {
    let code = Code::read(&source.text, site);
    let mut objections = Vec::new();
    for (line, name) in &code.quoted_includes {
        // A solution is built alone. So if it builds, a header with a plain name is the system's.
        let is_missing = !builds && name.ends_with(['h', 'p']) && !name.starts_with("bits/");
        if is_missing || name.starts_with(['/', '.']) {
            let reason =
                format!("the judge gets this one file, and has no \"{name}\"; paste its text here");
            objections.push(Objection::at(*line, reason));
        }
    }
    if !matches!(role, Role::Function(_)) {
        return objections;
    }

    let mut supplied = if site.has_prelude { NODES.to_vec() } else { Vec::new() };
    if let Some(adapter) = source.adapter() {
        supplied.extend(Code::read(&adapter.text, site).top_level().class_names());
    }
    let top_level = code.top_level();
    let classes = top_level.classes.iter().filter(|class| supplied.contains(&class.name));
    let mains =
        top_level.functions.iter().filter(|each| each.name == "main" && each.class.is_none());
    let classes = classes.map(|class| (class.line, class.name));
    for (line, name) in classes.chain(mains.map(|main| (main.line, main.name))) {
        let reason = format!(
            "{} declares `{name}` itself; delete it, or put it behind `#ifdef LOCAL`",
            site.title
        );
        objections.push(Objection::at(line, reason));
    }
    objections
}
