//! Which C++ compiler is used for a site, and what it can do on this machine.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use xtask_model::failure::Fault;
use xtask_model::site::Site;
use xtask_model::text::wording::clip;
use xtask_process::{Cap, Caps, End, Invocation, Launcher, os};

use crate::cache::{Built, Slot};
use crate::compile::{Tool, compile, output_folder};
use crate::{BuildError, Builder, includes};

const CXX: Tool = Tool {
    variable: "CXX",
    program: "g++",
    version_flags: &["--version"],
    install: "g++ (`apt install g++`, `xcode-select --install` on macOS, or MSYS2's on Windows), or name a compiler in CXX",
};

/// The names that clang is looked for under, the likeliest match for a judge first.
const CLANG_NAMES: [&str; 5] = ["clang++-19", "clang++-20", "clang++-21", "clang++-18", "clang++"];

/// The name of C++23 that compilers from before 2023 know too.
const CPP23: &str = "gnu++2b";

/// The first versions that take the C++23 that solutions use, such as `this auto&&` in a lambda.
const CLANG_FOR_CPP23: u32 = 18;
const GCC_FOR_CPP23: u32 = 14;

/// The first versions that can zero local variables.
const CLANG_FOR_ZEROING: u32 = 16;
const GCC_FOR_ZEROING: u32 = 12;

/// Before this, g++ on Windows may crash on a precompiled header that it loads at another address.
const GCC_FOR_MOVED_HEADERS: u32 = 12;

pub const SANITIZERS: [&str; 2] = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

/// A program that tests the sanitizers. The header is there because clang may be installed without
/// a C++ library.
const PROBE: &str = "#include <new>\nint main() { delete new int; }\n";
const PROBE_CAPS: Caps = Caps {
    cpu: Duration::from_secs(3),
    wall: Duration::from_secs(20),
    output: 1 << 20,
    ..Caps::NONE
};

pub struct Compiler {
    /// A program, and any flags that `CXX` gives it.
    command: Vec<OsString>,
    /// Text that differs between any two compilers.
    pub identity: String,
    pub is_clang: bool,
    /// The version of GCC or of LLVM, which decides what the compiler can do.
    major: Option<u32>,
    /// The name for messages, such as `g++ 12`.
    name: String,
}

impl Compiler {
    /// The compiler in `CXX`. Otherwise g++, unless the site uses clang and a suitable clang is
    /// installed.
    pub fn for_site(
        builder: &Builder,
        launcher: &mut Launcher,
        site: &Site,
    ) -> Result<Self, BuildError> {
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

    fn of(builder: &Builder, command: Vec<OsString>) -> Result<Self, BuildError> {
        let version = builder.version_of(&CXX, &command[0])?;
        let (name, major) = name_and_major(&version);
        let identity = format!("{command:?} {version}");
        Ok(Self { is_clang: version.contains("clang"), major, name, identity, command })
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

    pub fn can_precompile(&self) -> bool {
        !cfg!(windows) || self.is_clang || self.major >= Some(GCC_FOR_MOVED_HEADERS)
    }

    fn knows_cpp23(&self) -> bool {
        self.major >= Some(if self.is_clang { CLANG_FOR_CPP23 } else { GCC_FOR_CPP23 })
    }

    /// Why the judge might take code that this compiler refuses.
    pub fn difference_from(&self, site: &Site) -> Option<String> {
        let (name, judge) = (&self.name, site.title);
        if site.cpp.standard == CPP23 && !self.knows_cpp23() {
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
                let invocation = self.invocation().args(SANITIZERS).args([
                    "-o",
                    &os::executable("probe"),
                    "-x",
                    "c++",
                    "-",
                ]);
                let built = compile(launcher, invocation.in_folder(folder), PROBE, |message| {
                    Some(message.into())
                });
                match built {
                    Err(BuildError::Compile(message)) => Err(self.fault("link", &message)),
                    other => other.map(drop),
                }
            })?;
            self.start_probe(builder, launcher, &folder).map(|()| folder)
        });
        match probed {
            Ok(_) => None,
            Err(BuildError::Fault(Fault::Setup(why))) => Some(why),
            Err(_) => Some(format!("{} took too long to build with the sanitizers", self.name)),
        }
    }

    /// Whether the probe starts depends on the limits of this process, so every command tries it.
    /// Only a hang is remembered, since it takes long to detect. That is for one day, since an
    /// update may cure it.
    fn start_probe(
        &self,
        builder: &Builder,
        launcher: &mut Launcher,
        folder: &Path,
    ) -> Result<(), BuildError> {
        const DAY_SECONDS: u64 = 24 * 60 * 60;
        let today = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / DAY_SECONDS;
        let hang = Slot::new(&builder.root, ("a probe that hung", &self.identity, today));
        if hang.is_empty() {
            let probe = Invocation::new(folder.join(os::executable("probe")));
            let probe = probe.env("ASAN_OPTIONS", "detect_leaks=0").reserving_addresses();
            let run = launcher.run(probe, b"", PROBE_CAPS)?;
            match run.end {
                End::Exited(0) => return Ok(()),
                End::Stopped(Cap::Cpu | Cap::Wall) => {
                    hang.get_or_build(|| output_folder(launcher).map(Built::standalone))?;
                }
                _ => return Err(self.fault("start", &String::from_utf8_lossy(&run.stderr))),
            }
        }
        Err(self.fault("start", "they hang, and are tried again tomorrow"))
    }

    fn fault(&self, step: &str, message: &str) -> BuildError {
        let said = message.lines().find(|line| !line.trim().is_empty()).unwrap_or("no message");
        BuildError::from(anyhow::anyhow!(
            "the sanitizers of {} cannot {step} here ({})",
            self.name,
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

/// Apple has its own version numbers for clang. The name has Apple's number, and the major version
/// is LLVM's.
fn name_and_major(version: &str) -> (String, Option<u32>) {
    let family = ["Apple clang", "clang"].into_iter().find(|family| version.contains(family));
    let family = family.unwrap_or("g++");
    let Some(own) = major_version(version) else { return (family.into(), None) };
    let major = match (family, own) {
        ("Apple clang", 15) => 16,
        ("Apple clang", 16) => 17,
        ("Apple clang", 17) => 19,
        _ => own,
    };
    (format!("{family} {own}"), Some(major))
}

/// The 12 of `g++ (Debian 12.2.0-14) 12.2.0`.
fn major_version(version: &str) -> Option<u32> {
    let mut numbers = version.lines().next()?.split([' ', '(']).filter(|word| word.contains('.'));
    numbers.find_map(|number| number.split('.').next()?.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::name_and_major;

    #[test]
    fn a_version_is_read_as_each_vendor_prints_it() {
        for (version, name, major) in [
            ("g++ (Debian 12.2.0-14+deb12u1) 12.2.0\nCopyright", "g++ 12", Some(12)),
            ("g++-14 (Homebrew GCC 14.2.0) 14.2.0", "g++ 14", Some(14)),
            ("g++.exe (Rev2, Built by MSYS2 project) 14.2.0\r\n", "g++ 14", Some(14)),
            ("Debian clang version 19.1.7 (3~deb12u1)", "clang 19", Some(19)),
            ("Apple clang version 15.0.0 (clang-1500.3.9.4)", "Apple clang 15", Some(16)),
            ("Apple clang version 17.0.0 (clang-1700.0.13.5)", "Apple clang 17", Some(19)),
            ("a wrapper", "g++", None),
        ] {
            assert_eq!(name_and_major(version), (name.into(), major), "{version}");
        }
    }
}
