//! All that xtask knows of C++.

mod compiler;
mod crash;
mod driver;
mod syntax;

use xtask_model::cause::{Cause, Crash};
use xtask_model::limits::Usage;
use xtask_process::{End, Invocation, Launcher};

use super::cache::Slot;
use super::{
    Builder, Facts, FunctionStyle, Language, Objection, Profile, Recipe, Role, SERVING_MODE,
    Variant,
};

pub struct Cpp;

impl Language for Cpp {
    fn facts(&self) -> Facts<'_> {
        let template = include_str!("../../templates/solution.cpp");
        Facts { name: "cpp", template, start_up: Usage::new(20, 16), ..Facts::USUAL }
    }

    fn function_style(&self) -> Option<&dyn FunctionStyle> {
        Some(self)
    }

    fn build(
        &self,
        builder: &Builder,
        launcher: &mut Launcher,
        recipe: &Recipe,
        Variant { profile, served }: Variant,
    ) -> Result<Option<Invocation>, Cause> {
        let Recipe { source, site, role } = recipe;
        if site.cpp.sanitizes && matches!(profile, Profile::Traced | Profile::Checked) {
            return Ok(None);
        }
        let is_solution = matches!(role, Role::Function(_) | Role::Unparsed);
        let sanitizes = profile != Profile::Judge || site.cpp.sanitizes && is_solution;
        let (text, flags) = (driver::assemble(recipe), compiler::flags(site, profile, sanitizes));
        let inputs = (builder.version(&compiler::CXX)?, &text, source.folder(), compiler::LIBRARY);
        let slot = Slot::new(builder, (&source.path, &flags), inputs);
        let folder =
            slot.get_or_build(|| compiler::build(builder, launcher, source, &text, &flags))?;

        let mut invocation = Invocation::new(folder.join(compiler::PROGRAM));
        if served || profile == Profile::Checked {
            // Naming the frames of a crash takes far longer than a small case does.
            invocation = invocation
                .env("ASAN_OPTIONS", "symbolize=0")
                .env("UBSAN_OPTIONS", "symbolize=0:print_stacktrace=0");
        }
        if served {
            // The server puts each seed, or the place of each reply, where this argument is.
            let place = (!matches!(role, Role::Main)).then_some("-");
            invocation = invocation.env(SERVING_MODE, role.serving_mode()).args(place);
            // Else every child would look up the library's functions again.
            invocation = invocation.env("LD_BIND_NOW", "1");
        }
        Ok(Some(if sanitizes { invocation.reserving_addresses() } else { invocation }))
    }

    fn crash<'a>(&self, _: End, stderr: &'a str, label: &str) -> Option<(Crash, &'a str)> {
        crash::read(stderr, label)
    }

    fn check_paste(
        &self,
        _: &Builder,
        _: &mut Launcher,
        Recipe { source, site, role }: &Recipe,
        builds: bool,
    ) -> Vec<Objection> {
        let code = syntax::Code::read(&source.text, site);
        // A solution is built alone, so a header that it finds by a plain name is the system's.
        let is_local = |name: &str| {
            name.starts_with(['/', '.'])
                || !builds && name.ends_with(['h', 'p']) && !name.starts_with("bits/")
        };
        let includes = code.quoted_includes.iter().filter(|(_, name)| is_local(name));
        let mut objections: Vec<_> = includes
            .map(|(line, name)| {
                Objection::at(
                    *line,
                    format!(
                        "the judge gets this one file, and has no \"{name}\"; paste its text here"
                    ),
                )
            })
            .collect();
        if matches!(role, Role::Function(_)) {
            let outline = code.outline();
            let nodes = outline
                .classes
                .iter()
                .filter(|it| site.has_prelude && driver::NODES.contains(&it.name));
            let mains =
                outline.functions.iter().filter(|it| it.name == "main" && it.class.is_none());
            for (line, name) in
                nodes.map(|it| (it.line, it.name)).chain(mains.map(|it| (it.line, it.name)))
            {
                let reason = format!(
                    "{} declares `{name}` itself; delete it, or put it behind `#ifdef LOCAL`",
                    site.title
                );
                objections.push(Objection::at(line, reason));
            }
        }
        objections
    }
}
