//! All that xtask knows of C++.

pub mod backwards;
mod compiler;
mod crash;
mod driver;
mod flags;
mod library;
mod messages;
mod paste;
pub mod plain_c;
mod syntax;
mod toolchain;

use xtask_model::cause::Crash;
use xtask_model::limits::Usage;
use xtask_process::{End, Invocation, Launcher, os};

use self::compiler::Job;
pub use self::syntax::Cpp;
use self::toolchain::Compiler;
use super::variant::SERVING_MODE;
use super::{
    BuildError, Builder, Facts, FunctionStyle, Language, Objection, Profile, Recipe, Role, Variant,
};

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
    ) -> Result<Option<Invocation>, BuildError> {
        if served && !os::CAN_FORK && !recipe.role.is_function_style() {
            return Ok(None);
        }
        let Some(job) = Job::new(builder, launcher, recipe, profile)? else { return Ok(None) };
        let mut invocation = Invocation::built(&job.program(launcher)?);
        if served || profile == Profile::Checked {
            // Naming the frames of a crash takes far longer than a small case does.
            invocation = invocation
                .env("ASAN_OPTIONS", "symbolize=0")
                .env("UBSAN_OPTIONS", "symbolize=0:print_stacktrace=0");
        }
        if served {
            // Otherwise every child would look up the library's functions again.
            invocation = invocation.env("LD_BIND_NOW", "1");
            invocation = invocation.env(SERVING_MODE, recipe.role.serving_mode());
        }
        if served && matches!(recipe.role, Role::Seeded) {
            // The server puts each seed where this argument is.
            invocation = invocation.args(["-"]);
        }
        Ok(Some(if job.sanitizes { invocation.reserving_addresses() } else { invocation }))
    }

    fn missing_checks(
        &self,
        builder: &Builder,
        launcher: &mut Launcher,
        recipe: &Recipe,
    ) -> Option<String> {
        Compiler::for_site(builder, launcher, recipe.site).ok()?.sanitizer_fault(builder, launcher)
    }

    fn notes(&self, builder: &Builder, launcher: &mut Launcher, recipe: &Recipe) -> Vec<String> {
        let mut notes = Vec::new();
        if recipe.site.cpp.sanitizes
            && let Some(fault) = self.missing_checks(builder, launcher, recipe)
        {
            notes.push(format!(
                "{} has sanitizers, and this was judged without them, so an overflow or a bad \
                 index may pass here and fail there: {fault}",
                recipe.site.title
            ));
        }
        if cfg!(windows)
            && !recipe.site.on_windows
            && let Some(line) = syntax::line_with_lone_long(&recipe.source.tokens())
        {
            notes.push(format!(
                "{}:{line}: `long` has 32 bits on Windows and 64 on the judge, so a right solution \
                 may fail here; write `long long`",
                recipe.source.label()
            ));
        }
        notes
    }

    fn crash<'a>(&self, _: End, stderr: &'a str, label: &str) -> Option<(Crash, &'a str)> {
        crash::read(stderr, label)
    }

    fn check_paste(
        &self,
        _: &Builder,
        _: &mut Launcher,
        recipe: &Recipe,
        builds: bool,
    ) -> Vec<Objection> {
        paste::check(recipe, builds)
    }
}
