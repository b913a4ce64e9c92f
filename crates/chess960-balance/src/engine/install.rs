//! Fetching the method's engine. Nothing else in the product touches the network.

pub(crate) mod builds;
mod fetch;
mod unpack;

use std::{
    env::consts::EXE_SUFFIX,
    fs::{self, File},
    io::Seek,
    path::{Path, PathBuf},
};

use mbi_uci::{EngineError, STOCKFISH_17_1_FINGERPRINT, install_folder, installed_name};

use crate::base::error::{Error, Result, refusal};
use crate::base::hint::Setting;
use crate::engine::compute::Compute;
use crate::engine::install::builds::EngineBuild;

const OWN_ENGINE: &str = "get Stockfish 17.1 from \
    https://github.com/official-stockfish/Stockfish/releases/tag/sf_17.1, compile it if no build \
    there runs here, and name it as the engine, or in MBI_ENGINE";

/// Puts an engine into the user's data folder, where a [`Compute`] then finds it. It needs the
/// feature `install`.
///
/// ```no_run
/// use chess960_balance::{Compute, engines::Installer};
///
/// let program = Installer::official().install(&Compute::new())?;
/// println!("Stockfish 17.1 is at {}", program.display());
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Installer {
    builds: Vec<EngineBuild>,
    fingerprint: String,
    archive: Option<PathBuf>,
    folder: Option<PathBuf>,
}

impl Installer {
    /// Installs the official Stockfish 17.1 for this system and processor.
    pub fn official() -> Self {
        Self::new(builds::official_for_this_machine(), STOCKFISH_17_1_FINGERPRINT)
    }

    /// Installs one of `builds`, which must search with this fingerprint. It downloads the first.
    pub fn new(builds: impl IntoIterator<Item = EngineBuild>, fingerprint: &str) -> Self {
        let builds = builds.into_iter().collect();
        Self { builds, fingerprint: fingerprint.into(), archive: None, folder: install_folder() }
    }

    /// Takes the archive of any of the builds from this file, or `http` or `https` address.
    #[must_use]
    pub fn archive(self, file_or_url: impl Into<PathBuf>) -> Self {
        Self { archive: Some(file_or_url.into()), ..self }
    }

    /// Installs into this folder, where an engine is found only if it is named.
    #[must_use]
    pub fn folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Checks the archive's digest, unpacks the program, checks its fingerprint, and returns its
    /// path. A failure leaves nothing behind. An engine that is installed and works is kept, unless
    /// an archive is named. `compute` hears of the progress, and can stop it.
    ///
    /// # Errors
    ///
    /// Fails if no build is known for this machine, if the archive cannot be fetched or has another
    /// digest, if the program does not run or searches differently, or if the folder cannot be
    /// written.
    pub fn install(&self, compute: &Compute) -> Result<PathBuf> {
        let no_home =
            || refusal!(Install, "cannot install the engine: you have no data folder, so set HOME");
        let folder = self.folder.as_deref().ok_or_else(no_home)?;
        let program = folder.join(installed_name(&self.fingerprint));
        if self.archive.is_none() && self.check(&program, compute).is_ok() {
            compute.note("the engine is installed already");
            return Ok(program);
        }
        let first = self.builds.first().ok_or_else(|| {
            refusal!(
                Install,
                [Setting::Engine],
                "no pinned build of the engine runs on this system and processor: {OWN_ENGINE}"
            )
        })?;
        let source = self.archive.as_deref().unwrap_or(Path::new(&first.url));
        let (mut archive, digest) = fetch::fetch(source, &first.url, compute)?;
        let build = self.builds.iter().find(|build| build.sha256.eq_ignore_ascii_case(&digest));
        let build = build.ok_or_else(|| {
            refusal!(
                Download,
                [Setting::Archive],
                "this is not the engine's archive for this machine: {} has the SHA-256 {digest}, \
                 not {}. Download {} again, and give that file as it comes",
                source.display(),
                first.sha256,
                first.url
            )
        })?;
        archive.rewind()?;

        let new_folders = Vec::from_iter(folder.ancestors().take_while(|above| !above.exists()));
        let kept = self.unpack_and_keep(archive, build, folder, &program, compute);
        if kept.is_err() {
            new_folders.into_iter().for_each(|empty| _ = fs::remove_dir(empty));
        }
        kept.map(|()| program)
    }

    fn unpack_and_keep(
        &self,
        archive: File,
        build: &EngineBuild,
        folder: &Path,
        program: &Path,
        compute: &Compute,
    ) -> Result<()> {
        let unwritable = |cause| {
            refusal!(
                Install,
                "cannot install the engine into {}: {cause}; make room there, or allow writing",
                folder.display()
            )
        };
        fs::create_dir_all(folder).map_err(unwritable)?;
        // Beside its final place, as the folder for temporary files may forbid running programs.
        let trial = tempfile::Builder::new().prefix(".partial-").tempdir_in(folder);
        let trial = trial.map_err(unwritable)?;
        let unchecked = trial.path().join(format!("stockfish{EXE_SUFFIX}"));
        unpack::write_program(&unchecked, &unpack::read_member(archive, &build.program)?)
            .map_err(unwritable)?;
        self.check(&unchecked, compute)?;
        fs::rename(&unchecked, program).map_err(unwritable)
    }

    fn check(&self, program: &Path, compute: &Compute) -> Result<()> {
        let probed = compute.with_plain_engine(program.into()).identify();
        let (engine, _) = probed.map_err(|failure| match failure {
            Error::Interrupted => failure,
            Error::Engine(EngineError::Exited { stderr, .. }) if lacks_only_libstdcxx(&stderr) => {
                refusal!(
                    Install,
                    [Setting::Engine],
                    "this build of the engine does not run here: it needs a newer libstdc++, as \
                     Ubuntu 22.04 has. Load a newer gcc and try again, or {OWN_ENGINE}. Its \
                     words were:\n{stderr}"
                )
            }
            _ => refusal!(
                Install,
                [Setting::Engine],
                "this build of the engine does not run here, so {OWN_ENGINE}. The cause: {failure}"
            ),
        })?;
        if engine.fingerprint == self.fingerprint {
            return Ok(());
        }
        Err(refusal!(
            Install,
            [Setting::Engine],
            "this build searches otherwise than it must: {} has the fingerprint {}, not {}. \
             Instead, {OWN_ENGINE}",
            engine.name,
            engine.fingerprint,
            self.fingerprint
        ))
    }
}

/// A newer gcc brings a newer libstdc++, but it cannot replace the system's C library.
fn lacks_only_libstdcxx(stderr: &str) -> bool {
    stderr.contains("GLIBCXX_") && !stderr.contains("GLIBC_")
}
