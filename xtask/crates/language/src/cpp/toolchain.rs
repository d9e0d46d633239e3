//! Which C++ compiler is used for a site, and what it can do on this machine.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use xtask_model::cause::Cause;
use xtask_model::site::Site;
use xtask_model::text::wording::clip;
use xtask_process::{Caps, End, Invocation, Launcher, os};

use crate::builder::{Tool, compile};
use crate::{Builder, includes};

const CXX: Tool = Tool {
    variable: "CXX",
    program: "g++",
    version_flags: &["--version"],
    install: "g++ (`apt install g++`, or `xcode-select --install` on macOS), or name a compiler in CXX",
};

/// The names that clang is looked for under, the likeliest match for a judge first.
const CLANG_NAMES: [&str; 5] = ["clang++-19", "clang++-20", "clang++-21", "clang++-18", "clang++"];

/// The first versions that take the C++23 that solutions use, such as `this auto&&` in a lambda.
const CLANG_FOR_CPP23: u32 = 18;
const GCC_FOR_CPP23: u32 = 14;

/// The first versions that can zero local variables.
const CLANG_FOR_ZEROING: u32 = 16;
const GCC_FOR_ZEROING: u32 = 12;

pub const SANITIZERS: [&str; 2] = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

/// It includes a header, because a clang may be installed without a C++ library to go with it.
const PROBE: &str = "#include <new>\nint main() { delete new int; }\n";
const PROBE_CAPS: Caps = Caps { wall: Duration::from_secs(20), output: 1 << 20, ..Caps::NONE };

pub struct Compiler {
    /// A program, and any flags that `CXX` gives it.
    command: Vec<OsString>,
    /// Text that differs between any two compilers.
    pub identity: String,
    pub is_clang: bool,
    major: Option<u32>,
}

impl Compiler {
    /// The one in `CXX`. Otherwise g++, unless the site has clang and one here can stand in for it.
    pub fn for_site(
        builder: &Builder,
        launcher: &mut Launcher,
        site: &Site,
    ) -> Result<Self, Cause> {
        if std::env::var_os(CXX.variable).is_some() {
            return Self::of(builder, words_of(CXX.program()));
        }
        let is_installed = |name: &str| os::find_program(name, Path::new(".")).is_some();
        let has_gcc = is_installed(CXX.program);
        if site.cpp.is_clang || !has_gcc {
            for name in CLANG_NAMES.into_iter().filter(|name| is_installed(name)) {
                let Ok(clang) = Self::of(builder, vec![name.into()]) else { continue };
                if !has_gcc
                    || clang.knows_cpp23() && clang.sanitizer_fault(builder, launcher).is_none()
                {
                    return Ok(clang);
                }
            }
        }
        Self::of(builder, vec![CXX.program.into()])
    }

    fn of(builder: &Builder, command: Vec<OsString>) -> Result<Self, Cause> {
        let version = builder.version_of(&CXX, &command[0])?;
        Ok(Self {
            is_clang: version.contains("clang"),
            major: major_version(&version),
            identity: format!("{command:?} {version}"),
            command,
        })
    }

    pub fn invocation(&self) -> Invocation {
        Invocation::new(&self.command[0]).args(&self.command[1..]).env("LC_ALL", "C")
    }

    pub fn user_folders(&self) -> Vec<PathBuf> {
        includes::user_folders(&self.command)
    }

    pub fn can_zero_locals(&self) -> bool {
        self.major >= Some(if self.is_clang { CLANG_FOR_ZEROING } else { GCC_FOR_ZEROING })
    }

    fn knows_cpp23(&self) -> bool {
        self.major >= Some(if self.is_clang { CLANG_FOR_CPP23 } else { GCC_FOR_CPP23 })
    }

    fn name(&self) -> String {
        let family = if self.is_clang { "clang" } else { "g++" };
        self.major.map_or(family.into(), |major| format!("{family} {major}"))
    }

    /// Why the judge might take code that this compiler refuses.
    pub fn difference_from(&self, site: &Site) -> Option<String> {
        let (name, judge) = (self.name(), site.title);
        if site.cpp.standard == super::flags::CPP23 && !self.knows_cpp23() {
            Some(format!(
                "This is {name}, which is older than {judge}'s compiler. If the code is C++23, that \
                 may be why: install clang {CLANG_FOR_CPP23}, g++ {GCC_FOR_CPP23} or a later one, \
                 and name it in CXX."
            ))
        } else if self.is_clang && !site.cpp.is_clang && !site.prefix.is_empty() {
            Some(format!(
                "This is {name}, and {judge} has g++. If the code uses GCC's extensions, that may \
                 be why: install g++, and name it in CXX."
            ))
        } else {
            None
        }
    }

    /// Why no program can be built and run with the sanitizers here.
    pub fn sanitizer_fault(&self, builder: &Builder, launcher: &mut Launcher) -> Option<String> {
        let key = format!("sanitizers of {}", self.identity);
        let probed = builder.shared.get(key, || {
            let name = ("the sanitizers' probe", &*self.identity);
            let folder = builder.driver_folder(launcher, name, &[], |launcher, folder| {
                let invocation =
                    self.invocation().args(SANITIZERS).args(["-o", "probe", "-x", "c++", "-"]);
                let built = compile(launcher, invocation.in_folder(folder), PROBE, |message| {
                    Some(message.into())
                });
                match built {
                    Err(Cause::Compile(message)) => Err(self.fault("link", &message)),
                    other => other.map(drop),
                }
            })?;
            // Whether it starts depends on the limits of this process, so it is not kept on disk.
            let probe = Invocation::new(folder.join("probe")).env("ASAN_OPTIONS", "detect_leaks=0");
            let run = launcher.run(probe.reserving_addresses(), b"", PROBE_CAPS)?;
            match run.end {
                End::Exited(0) => Ok(folder),
                _ => Err(self.fault("start", &String::from_utf8_lossy(&run.stderr))),
            }
        });
        match probed {
            Ok(_) => None,
            Err(Cause::Setup(why)) => Some(why),
            Err(_) => Some(format!("{} took too long to build with the sanitizers", self.name())),
        }
    }

    fn fault(&self, step: &str, message: &str) -> Cause {
        let said = message.lines().find(|line| !line.trim().is_empty()).unwrap_or("no message");
        Cause::Setup(format!(
            "the sanitizers of {} cannot {step} here ({})",
            self.name(),
            clip(said.trim(), 160)
        ))
    }
}

/// `CXX` may hold flags, as it may for `make`, unless it is a path with a space in it.
fn words_of(setting: OsString) -> Vec<OsString> {
    match setting.to_str() {
        Some(text) if !text.trim().is_empty() && !Path::new(text).exists() => {
            text.split_whitespace().map(Into::into).collect()
        }
        _ => vec![setting],
    }
}

/// The 12 of `g++ (Debian 12.2.0-14) 12.2.0`.
fn major_version(version: &str) -> Option<u32> {
    let mut numbers = version.lines().next()?.split([' ', '(']).filter(|word| word.contains('.'));
    numbers.find_map(|number| number.split('.').next()?.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::major_version;

    #[test]
    fn a_version_is_read_as_each_vendor_prints_it() {
        for (version, major) in [
            ("g++ (Debian 12.2.0-14+deb12u1) 12.2.0\nCopyright", Some(12)),
            ("g++-14 (Homebrew GCC 14.2.0) 14.2.0", Some(14)),
            ("Debian clang version 19.1.7 (3~deb12u1)", Some(19)),
            ("Apple clang version 16.0.0 (clang-1600.0.26.4)", Some(16)),
            ("a wrapper", None),
        ] {
            assert_eq!(major_version(version), major, "{version}");
        }
    }
}
