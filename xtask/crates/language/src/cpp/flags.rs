//! The flags of a C++ build.

use xtask_process::os;
use xtask_workspace::archive::Dialect;

use super::backwards::is_backwards;
use super::syntax::Code;
use super::toolchain::{Compiler, SANITIZERS};
use crate::{Builder, Profile, Recipe};

/// The bounds checks of libstdc++ and of libc++. Each library ignores the other's flag.
const LIBRARY_CHECKS: [&str; 2] =
    ["-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG"];

#[derive(Hash)]
pub struct Flags {
    /// The flags that decide the machine code. A precompiled header must have the same.
    pub code: Vec<String>,
    /// The flags that decide which sources are refused.
    pub diagnostics: Vec<&'static str>,
    pub linking: Vec<&'static str>,
}

impl Flags {
    pub fn new(
        builder: &Builder,
        compiler: &Compiler,
        recipe: &Recipe,
        profile: Profile,
        sanitizes: bool,
    ) -> Self {
        let Recipe { source, site, .. } = recipe;
        let source_code = Code::read(&source.text, site);
        let standard = match builder.root.dialect_of(&source.path) {
            Some(Dialect::Cpp(year)) => format!("gnu++{year}"),
            _ => site.cpp.standard.into(),
        };
        let mut code = vec![format!("-std={standard}")];
        let mut linking = Vec::from_iter(os::STACK_LINKER_FLAG);
        if !cfg!(windows) {
            code.push("-pthread".into());
        } else if !sanitizes {
            // Otherwise the program would load the first libstdc++ on PATH, which may be another
            // compiler's.
            linking.push("-static");
        }
        code.extend(site.cpp.defines.iter().map(|name| format!("-D{name}")));

        let uses_testlib = source_code.uses_testlib || is_backwards(source);
        let mut own: Vec<&str> = match profile {
            // Optimising all of testlib takes far longer than a helper ever runs.
            Profile::Judge if uses_testlib && compiler.is_clang => vec!["-O0"],
            Profile::Judge if uses_testlib => vec!["-Og", "-fwhole-program"],
            Profile::Judge if sanitizes => vec!["-O2", "-g1"],
            Profile::Judge => vec!["-O2"],
            Profile::Traced | Profile::Checked => vec!["-O1", "-g1"],
            Profile::Debug => vec!["-O0", "-g"],
        };
        if site.cpp.zeroes_locals && compiler.can_zero_locals() {
            own.push("-ftrivial-auto-var-init=zero");
        }
        if profile != Profile::Judge {
            own.extend(LIBRARY_CHECKS);
        }
        if sanitizes {
            own.extend(SANITIZERS);
            // Clang counts this check among `undefined`, and g++ does not. Only a site with
            // sanitizers gets it, since such a cast is often harmless.
            own.push(match site.cpp.sanitizes {
                true => "-fsanitize=float-cast-overflow",
                false => "-fno-sanitize=float-cast-overflow",
            });
        }
        code.extend(own.into_iter().map(Into::into));
        Self { code, diagnostics: diagnostics(compiler, recipe, &source_code), linking }
    }
}

/// The flags that make either compiler refuse what the judge's compiler does, and no more.
fn diagnostics(compiler: &Compiler, recipe: &Recipe, code: &Code) -> Vec<&'static str> {
    let cpp = &recipe.site.cpp;
    let is_solution = recipe.source.folder().is_none();
    let mut flags = match (cpp.is_clang && is_solution, compiler.is_clang) {
        (false, false) => return vec!["-w"],
        (false, true) => return vec!["-w", "-Wno-c++11-narrowing"],
        // Clang refuses an initialised array of variable length. g++ has no flag for only that, so
        // `messages::initialised_array` reads the `-Wvla` warnings.
        (true, false) => vec!["-Werror=narrowing", "-Wvla"],
        (true, true) => vec!["-Wno-vla", "-Wno-parentheses"],
    };
    // A driver renames the user's own `main`, which then may no longer end without a `return`.
    let has_main = code.top_level().functions.iter().any(|function| function.name == "main");
    if cpp.sanitizes && !has_main {
        flags.push("-Werror=return-type");
    }
    flags
}
