//! The archives that an engine comes in, and the pinned official builds of Stockfish 17.1.

use std::env::consts::{ARCH, OS};

const RELEASE_URL: &str =
    "https://github.com/official-stockfish/Stockfish/releases/download/sf_17.1";

/// One archive of the official release.
struct OfficialBuild {
    /// The operating system, as [`OS`] names it.
    os: &'static str,
    /// The processor's architecture, as [`ARCH`] names it.
    arch: &'static str,
    /// The archive's name, after `stockfish-`.
    archive: &'static str,
    sha256: &'static str,
}

/// The official builds, with the fastest for each platform first.
///
/// Stockfish publishes no digests. Each digest here is pinned by winget, or by at least two other
/// projects.
const OFFICIAL_BUILDS: [OfficialBuild; 6] = [
    OfficialBuild {
        os: "linux",
        arch: "x86_64",
        archive: "ubuntu-x86-64-avx2.tar",
        sha256: "09e953222dbe80aaea5c33dab265413b295cb8376418445c877708c61e31987d",
    },
    OfficialBuild {
        os: "linux",
        arch: "x86_64",
        archive: "ubuntu-x86-64.tar",
        sha256: "4dafdd04f71e70755a327b5be258937b281e60ba87bc0a5801399908240d4a73",
    },
    OfficialBuild {
        os: "macos",
        arch: "aarch64",
        archive: "macos-m1-apple-silicon.tar",
        sha256: "4e23165eb8f353c221ff7ab6716f0a160c3993dadf90d0c0ad982a7ade4091c9",
    },
    OfficialBuild {
        os: "macos",
        arch: "x86_64",
        archive: "macos-x86-64.tar",
        sha256: "067f100a31d3d6f0e45826e6495513c3e0518044e006caa3477993689049d658",
    },
    OfficialBuild {
        os: "windows",
        arch: "x86_64",
        archive: "windows-x86-64-avx2.zip",
        sha256: "92a77f8d8116b4331696eeb7b232bd03db30d6641a6ce1be1759478b8931d28b",
    },
    OfficialBuild {
        os: "windows",
        arch: "x86_64",
        archive: "windows-x86-64.zip",
        sha256: "8b5c6ebd90684ea0900729d955eb9a426557b5f88fa05772404ac7bbe8e9b5cb",
    },
];

impl OfficialBuild {
    fn needs_avx2(&self) -> bool {
        self.archive.contains("avx2")
    }

    fn to_engine_build(&self) -> EngineBuild {
        let url = format!("{RELEASE_URL}/stockfish-{}", self.archive);
        let program = self.archive.replace(".tar", "").replace(".zip", ".exe");
        EngineBuild::new(&url, self.sha256, &format!("stockfish/stockfish-{program}"))
    }
}

/// A tar or zip archive that holds an engine, for
/// [`Installer::new`](crate::engines::Installer::new).
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct EngineBuild {
    pub(super) url: String,
    pub(super) sha256: String,
    pub(super) program: String,
}

impl EngineBuild {
    /// Describes the archive at `url`. `sha256` is the archive's digest in hexadecimal, and
    /// `program` is the path of the engine inside the archive.
    pub fn new(url: &str, sha256: &str, program: &str) -> Self {
        Self { url: url.into(), sha256: sha256.into(), program: program.into() }
    }
}

/// Returns the official builds that run on this machine, the fastest first.
pub(super) fn official_for_this_machine() -> Vec<EngineBuild> {
    #[cfg(target_arch = "x86_64")]
    let has_avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1");
    #[cfg(not(target_arch = "x86_64"))]
    let has_avx2 = false;
    official_for(OS, ARCH, has_avx2)
}

fn official_for(os: &str, arch: &str, has_avx2: bool) -> Vec<EngineBuild> {
    OFFICIAL_BUILDS
        .iter()
        .filter(|build| build.os == os && build.arch == arch)
        .filter(|build| has_avx2 || !build.needs_avx2())
        .map(OfficialBuild::to_engine_build)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_machine_gets_the_builds_that_run_on_it_the_fastest_first() {
        let programs = |os, arch, has_avx2| -> Vec<String> {
            let builds = official_for(os, arch, has_avx2);
            builds.iter().map(|build| build.program.replace("stockfish/stockfish-", "")).collect()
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
