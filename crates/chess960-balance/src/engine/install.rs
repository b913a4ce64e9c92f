//! Downloading and installing the published method's engine.
//!
//! Nothing else in the project touches the network.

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

use crate::base::error::{Error, Result, refusal, refuse};
use crate::base::hint::Setting;
use crate::engine::compute::Compute;
use crate::engine::install::builds::EngineBuild;

/// The end of every error that says that no pinned build works on this machine.
const MANUAL_INSTALL_ADVICE: &str = "get Stockfish 17.1 from \
    https://github.com/official-stockfish/Stockfish/releases/tag/sf_17.1, compile it if no build \
    there runs here, and name it as the engine, or in MBI_ENGINE";

/// Installs an engine into the user's data folder, where a [`Compute`] finds it by default.
///
/// This type needs the feature `install`.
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
    /// Returns an installer of the official Stockfish 17.1 for this system and processor.
    pub fn official() -> Self {
        Self::new(builds::official_for_this_machine(), STOCKFISH_17_1_FINGERPRINT)
    }

    /// Returns an installer of an engine that must have the search fingerprint `fingerprint`.
    ///
    /// The installer downloads the first of `builds`. An [archive](Installer::archive) that you
    /// name may be any of them.
    pub fn new(builds: impl IntoIterator<Item = EngineBuild>, fingerprint: &str) -> Self {
        let builds = builds.into_iter().collect();
        Self { builds, fingerprint: fingerprint.into(), archive: None, folder: install_folder() }
    }

    /// Reads the archive from a file or from an `http` or `https` URL, instead of the build's own
    /// URL.
    #[must_use]
    pub fn archive(self, file_or_url: impl Into<PathBuf>) -> Self {
        Self { archive: Some(file_or_url.into()), ..self }
    }

    /// Installs into `folder` instead of the user's data folder. A [`Compute`] finds an engine
    /// there only if you [name](Compute::engine) it.
    #[must_use]
    pub fn folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Installs the engine, and returns the path of its program.
    ///
    /// This checks the archive's SHA-256, unpacks the program, and checks the program's
    /// fingerprint. A failure leaves nothing behind. A working engine that is already installed is
    /// kept, unless an archive is named. The listener of `compute` receives the progress, and its
    /// stop ends the work.
    ///
    /// # Errors
    ///
    /// Fails if no build is known for this machine, if the archive cannot be fetched or has another
    /// digest, if the program does not run or searches differently, or if the folder cannot be
    /// written.
    pub fn install(&self, compute: &Compute) -> Result<PathBuf> {
        let Some(folder) = &self.folder else {
            refuse!(Install, "cannot install the engine: you have no data folder, so set HOME");
        };
        let program = folder.join(installed_name(&self.fingerprint));
        if self.archive.is_none() && self.check_program(&program, compute).is_ok() {
            compute.note("the engine is installed already");
            return Ok(program);
        }

        let (archive, build) = self.fetch_archive(compute)?;

        let new_folders: Vec<&Path> =
            folder.ancestors().take_while(|ancestor| !ancestor.exists()).collect();
        if let Err(error) = self.unpack_and_check(archive, build, folder, &program, compute) {
            for new_folder in new_folders {
                let _ = fs::remove_dir(new_folder);
            }
            return Err(error);
        }
        Ok(program)
    }

    /// Fetches the archive, and returns it with the build whose SHA-256 it has.
    fn fetch_archive(&self, compute: &Compute) -> Result<(File, &EngineBuild)> {
        let Some(preferred) = self.builds.first() else {
            refuse!(
                Install,
                [Setting::Engine],
                "no pinned build of the engine runs on this system and processor: \
                 {MANUAL_INSTALL_ADVICE}"
            );
        };
        let source = self.archive.as_deref().unwrap_or(Path::new(&preferred.url));
        let (mut archive, digest) = fetch::fetch(source, &preferred.url, compute)?;

        let matching = self.builds.iter().find(|build| build.sha256.eq_ignore_ascii_case(&digest));
        let Some(build) = matching else {
            refuse!(
                Download,
                [Setting::Archive],
                "this is not the engine's archive for this machine: {} has the SHA-256 {digest}, \
                 not {}. Download {} again, and give that file as it comes",
                source.display(),
                preferred.sha256,
                preferred.url
            );
        };
        archive.rewind()?;
        Ok((archive, build))
    }

    /// Unpacks the engine under a temporary name, and moves it to `program` if it passes the check.
    fn unpack_and_check(
        &self,
        archive: File,
        build: &EngineBuild,
        folder: &Path,
        program: &Path,
        compute: &Compute,
    ) -> Result<()> {
        let write_error = |cause| {
            refusal!(
                Install,
                "cannot install the engine into {}: {cause}; make room there, or allow writing",
                folder.display()
            )
        };
        fs::create_dir_all(folder).map_err(write_error)?;

        // Unpack into a temporary folder inside `folder`, because the system's own may forbid
        // running programs.
        let staging =
            tempfile::Builder::new().prefix(".partial-").tempdir_in(folder).map_err(write_error)?;
        let staged_program = staging.path().join(format!("stockfish{EXE_SUFFIX}"));
        let contents = unpack::read_member(archive, &build.program)?;
        unpack::write_program(&staged_program, &contents).map_err(write_error)?;

        self.check_program(&staged_program, compute)?;
        fs::rename(&staged_program, program).map_err(write_error)
    }

    /// Checks that `program` runs on this machine and has the expected fingerprint.
    fn check_program(&self, program: &Path, compute: &Compute) -> Result<()> {
        let (engine, _) =
            compute.with_plain_engine(program.into()).identify().map_err(explain_failed_start)?;
        if engine.fingerprint != self.fingerprint {
            refuse!(
                Install,
                [Setting::Engine],
                "this build does not search as expected: {} has the fingerprint {}, not {}. \
                 Instead, {MANUAL_INSTALL_ADVICE}",
                engine.name,
                engine.fingerprint,
                self.fingerprint
            );
        }
        Ok(())
    }
}

/// Turns the error of an engine that did not start into advice on getting one that does.
fn explain_failed_start(error: Error) -> Error {
    match error {
        Error::Interrupted => error,
        Error::Engine(EngineError::Exited { stderr, .. }) if lacks_only_libstdcxx(&stderr) => {
            refusal!(
                Install,
                [Setting::Engine],
                "this build of the engine does not run here: it needs a newer libstdc++, as \
                 Ubuntu 22.04 has. Load a newer gcc and try again, or {MANUAL_INSTALL_ADVICE}. \
                 The engine printed:\n{stderr}"
            )
        }
        _ => refusal!(
            Install,
            [Setting::Engine],
            "this build of the engine does not run here, so {MANUAL_INSTALL_ADVICE}. The cause: \
             {error}"
        ),
    }
}

/// Returns whether the loader's complaint is about libstdc++ alone. A newer gcc brings a newer
/// libstdc++, but it cannot replace the system's C library.
fn lacks_only_libstdcxx(stderr: &str) -> bool {
    stderr.contains("GLIBCXX_") && !stderr.contains("GLIBC_")
}
