//! The paste check's rules for Java.

use xtask_process::Launcher;

use super::javac;
use super::syntax::Code;
use crate::{BuildError, Builder, Objection, Recipe, Role};

pub fn check(
    builder: &Builder,
    launcher: &mut Launcher,
    recipe: &Recipe,
    builds: bool,
) -> Vec<Objection> {
    let (code, site) = (Code::read(&recipe.source.text), recipe.site);
    let mut objections = Vec::new();
    for (token, _) in code.statements("package") {
        objections.push(Objection::at(
            token.line,
            format!("{} cannot find a class that is in a `package`; delete this line", site.title),
        ));
    }
    for (token, name) in code.statements("import") {
        if !["java.", "javax."]
            .iter()
            .any(|own| name.trim_start_matches("static ").starts_with(own))
        {
            objections.push(Objection::at(
                token.line,
                format!(
                    "the judge gets this one file and the standard library, so it has no `{name}`"
                ),
            ));
        }
    }
    let wanted = if matches!(recipe.role, Role::Main) { site.java.main_class } else { None };
    if let Some(wanted) = wanted {
        let public = code.top_level.classes.iter().filter(|class| class.is_public);
        for class in public.chain(code.main_class()).filter(|class| class.name != wanted) {
            objections.push(Objection::at(
                class.line,
                format!("{} runs the class `{wanted}`; rename `{}`", site.title, class.name),
            ));
        }
    }
    let mut supplied = if site.has_prelude { vec!["ListNode", "TreeNode"] } else { Vec::new() };
    if let Some(adapter) = recipe.source.adapter() {
        supplied.extend(Code::read(&adapter.text).top_level.class_names());
    }
    for class in code.top_level.classes.iter().filter(|class| supplied.contains(&class.name)) {
        objections.push(Objection::at(
            class.line,
            format!("{} declares `{}` itself; delete it", site.title, class.name),
        ));
    }
    if builds {
        objections.extend(too_new(builder, launcher, recipe));
    }
    objections
}

/// The first use of something that the judge's older Java lacks.
fn too_new(builder: &Builder, launcher: &mut Launcher, recipe: &Recipe) -> Option<Objection> {
    let own = javac::version(builder)?;
    let judges = recipe.site.java.version.filter(|judges| *judges < own)?;
    let BuildError::Compile(message) =
        javac::run(launcher, recipe, &["--release", &judges.to_string()]).err()?
    else {
        return Some(Objection::warning(format!(
            "the check against Java {judges} was skipped: this JDK cannot build for it"
        )));
    };
    let (line, error) =
        message.split(&format!("{}:", recipe.source.label())).nth(1)?.split_once(": error: ")?;
    let symbol = error.lines().find_map(|line| line.trim().strip_prefix("symbol:"));
    let reason = format!(
        "{}{} in Java {judges}, which {} has. That is only the last known version; if the judge has moved on, pass --force",
        error.lines().next()?,
        symbol.map(|name| format!(" ({})", name.trim())).unwrap_or_default(),
        recipe.site.title
    );
    Some(Objection::at(line.parse().ok()?, reason))
}
