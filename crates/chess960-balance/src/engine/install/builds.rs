//! The archives that an engine comes in.

use std::env::consts::{ARCH, OS};

const RELEASE: &str = "https://github.com/official-stockfish/Stockfish/releases/download/sf_17.1";

/// The system, the processor, the archive and its SHA-256, with the fastest build of each first.
/// Stockfish publishes no digests: winget, or at least two other projects, pin each of these alike.
#[rustfmt::skip]
const OFFICIAL: [(&str, &str, &str, &str); 6] = [
    ("linux", "x86_64", "ubuntu-x86-64-avx2.tar", "09e953222dbe80aaea5c33dab265413b295cb8376418445c877708c61e31987d"),
    ("linux", "x86_64", "ubuntu-x86-64.tar", "4dafdd04f71e70755a327b5be258937b281e60ba87bc0a5801399908240d4a73"),
    ("macos", "aarch64", "macos-m1-apple-silicon.tar", "4e23165eb8f353c221ff7ab6716f0a160c3993dadf90d0c0ad982a7ade4091c9"),
    ("macos", "x86_64", "macos-x86-64.tar", "067f100a31d3d6f0e45826e6495513c3e0518044e006caa3477993689049d658"),
    ("windows", "x86_64", "windows-x86-64-avx2.zip", "92a77f8d8116b4331696eeb7b232bd03db30d6641a6ce1be1759478b8931d28b"),
    ("windows", "x86_64", "windows-x86-64.zip", "8b5c6ebd90684ea0900729d955eb9a426557b5f88fa05772404ac7bbe8e9b5cb"),
];

/// A tar or zip archive that holds an engine.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct EngineBuild {
    pub(super) url: String,
    pub(super) sha256: String,
    pub(super) program: String,
}

impl EngineBuild {
    /// The archive at `url`, with this SHA-256 in hexadecimal. `program` is the engine's path in it.
    pub fn new(url: &str, sha256: &str, program: &str) -> Self {
        Self { url: url.into(), sha256: sha256.into(), program: program.into() }
    }
}

pub(super) fn official_for_this_machine() -> Vec<EngineBuild> {
    #[cfg(target_arch = "x86_64")]
    let has_avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1");
    #[cfg(not(target_arch = "x86_64"))]
    let has_avx2 = false;
    official_for(OS, ARCH, has_avx2)
}

fn official_for(system: &str, processor: &str, has_avx2: bool) -> Vec<EngineBuild> {
    let runs = OFFICIAL.into_iter().filter(|(os, arch, name, _)| {
        (*os, *arch) == (system, processor) && (has_avx2 || !name.contains("avx2"))
    });
    let build = |(_, _, name, sha256): (_, _, &str, _)| {
        let program = name.replace(".tar", "").replace(".zip", ".exe");
        let url = format!("{RELEASE}/stockfish-{name}");
        EngineBuild::new(&url, sha256, &format!("stockfish/stockfish-{program}"))
    };
    runs.map(build).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_machine_gets_the_builds_that_run_on_it_the_fastest_first() {
        let programs = |system, processor, has_avx2| {
            let builds = official_for(system, processor, has_avx2).into_iter();
            Vec::from_iter(builds.map(|build| build.program.replace("stockfish/stockfish-", "")))
        };
        assert_eq!(programs("linux", "x86_64", true), ["ubuntu-x86-64-avx2", "ubuntu-x86-64"]);
        assert_eq!(programs("linux", "x86_64", false), ["ubuntu-x86-64"]);
        assert_eq!(programs("macos", "aarch64", false), ["macos-m1-apple-silicon"]);
        assert_eq!(
            programs("windows", "x86_64", true),
            ["windows-x86-64-avx2.exe", "windows-x86-64.exe"]
        );
        assert_eq!(programs("windows", "x86_64", false), ["windows-x86-64.exe"]);
        assert!(programs("linux", "aarch64", false).is_empty());
        let url = &official_for("macos", "x86_64", true)[0].url;
        assert!(url.ends_with("/download/sf_17.1/stockfish-macos-x86-64.tar"), "{url}");
    }
}
