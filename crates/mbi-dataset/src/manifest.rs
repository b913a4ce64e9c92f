//! The manifest, which says what a run is: its engine, its options and its *plan*, which is the
//! work that the run sets out to do.

use std::{collections::BTreeSet, fs, io, path::Path};

use log::debug;
use mbi_records::{EngineIdentity, EngineOptions};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    DatasetError,
    atomic::{PARTIAL_PREFIX, write_atomic},
    layout::{LOCKS_FOLDER, MANIFEST_FILE, journal_files},
    line,
    line_reader::LineReader,
    lock::{find_held_lock, lock_folder},
    migration::add_origins,
    origin::{Origin, OriginPolicy},
    version::FORMAT_VERSION,
};

/// A folder that holds only files of these names counts as empty.
const IGNORED_NAMES: [&str; 5] =
    [LOCKS_FOLDER, ".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"];

/// What a run is: its engine, its options and its plan `P`, which this crate only stores.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Manifest<P> {
    format_version: u32,
    /// The engine options of every search.
    pub options: EngineOptions,
    /// Each engine binary that has worked on the run. There is at least one, and all have the same
    /// fingerprint.
    engines: BTreeSet<EngineIdentity>,
    /// The plan: the kind of run, and its settings.
    #[serde(flatten)]
    pub run: P,
}

impl<P: Serialize + DeserializeOwned + Clone + PartialEq> Manifest<P> {
    /// Creates the manifest of a new run.
    pub fn new(engine: EngineIdentity, options: EngineOptions, run: P) -> Self {
        Self { format_version: FORMAT_VERSION, options, engines: [engine].into(), run }
    }

    /// Returns the engine that represents the run. This is the first by name, which need not be the
    /// one that began the work.
    pub fn engine(&self) -> &EngineIdentity {
        self.engines.first().expect("a manifest without an engine is refused on reading")
    }

    /// Returns each binary that has worked on the run.
    pub fn engines(&self) -> impl Iterator<Item = &EngineIdentity> {
        self.engines.iter()
    }

    /// Records another binary. The caller must have checked that it has the same fingerprint.
    pub fn add_engine(&mut self, engine: EngineIdentity) {
        self.engines.insert(engine);
    }

    /// Returns a copy for a new folder. The copy has the current format, even if this manifest is
    /// older.
    #[must_use]
    pub fn for_new_folder(&self) -> Self {
        Self { format_version: FORMAT_VERSION, ..self.clone() }
    }

    /// Reads a folder's manifest. A folder that is missing or empty has none.
    pub fn read(folder: &Path) -> Result<Option<Self>, DatasetError> {
        // List the folder before reading the manifest. In the other order, another process could
        // start the run in between, and the folder would seem to have files but no manifest.
        let names: Vec<_> = match fs::read_dir(folder) {
            Ok(entries) => entries.flatten().map(|entry| entry.file_name()).collect(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(DatasetError::io("open the folder", folder)(error)),
        };
        let is_ignored =
            |name: &str| IGNORED_NAMES.contains(&name) || name.starts_with(PARTIAL_PREFIX);
        match read_json(folder)? {
            Some(json) => Self::parse(&json, folder).map(Some),
            None if names.iter().all(|name| is_ignored(&name.to_string_lossy())) => Ok(None),
            None => Err(missing_manifest_error(folder)),
        }
    }

    /// Parses the text of a manifest. `folder` is only for messages.
    pub fn parse(json: &[u8], folder: &Path) -> Result<Self, DatasetError> {
        let manifest: Self = match serde_json::from_slice(json) {
            Ok(manifest) => manifest,
            Err(cause) => {
                // The header may tell a more helpful cause, such as a later format.
                Header::parse(json, folder)?;
                return Err(bad_manifest(folder)(cause));
            }
        };
        check_version(manifest.format_version.into(), folder)?;
        check_engines(&manifest.engines, folder)?;
        Ok(manifest)
    }

    /// Creates or changes a folder's manifest, safely beside other writers. `change` gets the
    /// stored manifest if there is one, and may be called twice. If it fails, nothing is written.
    pub fn update<E: From<DatasetError>>(
        folder: &Path,
        change: impl Fn(Option<Self>) -> Result<Self, E>,
    ) -> Result<Self, E> {
        // Try `change` without the lock first, so that no folder or lock file is created if it
        // fails or changes nothing.
        let stored = Self::read(folder)?;
        let updated = change(stored.clone())?;
        if stored.as_ref() == Some(&updated) {
            return Ok(updated);
        }

        let _folder_lock = lock_folder(folder)?;
        let updated = change(Self::read(folder)?)?;
        updated.write(folder)?;
        Ok(updated)
    }

    /// Brings a folder of an earlier format to the current one, and leaves any other folder as it
    /// is.
    ///
    /// The journal's files are trusted to be from the manifest's engine. The manifest is replaced
    /// last, and until then the folder stays valid in its old format, so a kill loses nothing.
    pub fn migrate(folder: &Path) -> Result<(), DatasetError> {
        if Header::read(folder)?.is_none_or(|header| header.format_version == FORMAT_VERSION) {
            return Ok(());
        }

        let _folder_lock = lock_folder(folder)?;
        let Some(old) = Self::read(folder)? else { return Ok(()) };
        // Another process may have migrated the folder while this one waited for the lock.
        if old.format_version == FORMAT_VERSION {
            return Ok(());
        }
        // This release takes no work lock before it has migrated, so any holder is an earlier
        // release.
        if find_held_lock(folder, |_| true)?.is_some() {
            return Err(DatasetError::EarlierWriter(folder.into()));
        }

        debug!("migrating {} to format {FORMAT_VERSION}", folder.display());
        // Only format 1 needs its journal rewritten. The formats after 2 only add fields to the
        // manifest.
        if old.format_version == 1 {
            add_origins(folder, &origin_policy(folder)?)?;
        }
        old.for_new_folder().write(folder)
    }

    fn write(&self, folder: &Path) -> Result<(), DatasetError> {
        let path = folder.join(MANIFEST_FILE);
        let mut json = serde_json::to_vec_pretty(self).map_err(bad_manifest(folder))?;
        json.push(b'\n');
        // Never store a manifest that reading would refuse.
        Header::parse(&json, folder)?;
        write_atomic(&path, |out| out.write_all(&json).map_err(DatasetError::io("write", &path)))
    }
}

/// The part of a manifest that is the same for any plan.
#[derive(Deserialize)]
struct Header {
    format_version: u32,
    options: EngineOptions,
    engines: Vec<EngineIdentity>,
}

impl Header {
    fn read(folder: &Path) -> Result<Option<Self>, DatasetError> {
        read_json(folder)?.map(|json| Self::parse(&json, folder)).transpose()
    }

    fn parse(json: &[u8], folder: &Path) -> Result<Self, DatasetError> {
        #[derive(Deserialize)]
        struct Version {
            format_version: Option<u64>,
        }

        // The version is read alone, because a later format may change all the rest.
        let version: Version = serde_json::from_slice(json).map_err(bad_manifest(folder))?;
        let Some(version) = version.format_version else {
            return Err(missing_manifest_error(folder));
        };
        check_version(version, folder)?;

        let header: Self = serde_json::from_slice(json).map_err(bad_manifest(folder))?;
        check_engines(&header.engines, folder)?;
        Ok(header)
    }
}

fn check_version(version: u64, folder: &Path) -> Result<(), DatasetError> {
    if version > FORMAT_VERSION.into() {
        return Err(DatasetError::NewerFormat(folder.into(), version));
    }
    Ok(())
}

/// Fails unless there is at least one engine, and all have the same fingerprint.
fn check_engines<'a>(
    engines: impl IntoIterator<Item = &'a EngineIdentity>,
    folder: &Path,
) -> Result<(), DatasetError> {
    let mut engines = engines.into_iter();
    let Some(first) = engines.next() else {
        return Err(bad_manifest(folder)("it names no engine"));
    };
    if engines.any(|engine| engine.fingerprint != first.fingerprint) {
        return Err(bad_manifest(folder)("its engines have different fingerprints"));
    }
    Ok(())
}

/// Reads from a folder's manifest which engine and options the folder's records must be from.
pub(crate) fn origin_policy(folder: &Path) -> Result<OriginPolicy, DatasetError> {
    let Some(header) = Header::read(folder)? else { return Ok(OriginPolicy::default()) };
    let fingerprint = header.engines[0].fingerprint.clone();
    Ok(OriginPolicy::new(fingerprint, header.options, header.format_version))
}

/// Returns the bytes of a folder's manifest, or `None` if there is no such file.
fn read_json(folder: &Path) -> Result<Option<Vec<u8>>, DatasetError> {
    let path = folder.join(MANIFEST_FILE);
    match fs::read(&path) {
        Ok(json) => Ok(Some(json)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(DatasetError::io("read", &path)(error)),
    }
}

/// Returns a function for `map_err` that reports the folder's manifest as damaged.
fn bad_manifest<T: ToString>(folder: &Path) -> impl Fn(T) -> DatasetError {
    move |reason| DatasetError::BadManifest(folder.join(MANIFEST_FILE), reason.to_string())
}

/// Returns the error for a folder that is not empty, but has no manifest of ours.
fn missing_manifest_error(folder: &Path) -> DatasetError {
    let files = journal_files(folder).unwrap_or_default();
    match files.iter().find_map(|file| first_body(file)) {
        None => DatasetError::Foreign(folder.into()),
        Some(body) => {
            let origin = Origin::of_body(&body).map(|origin| origin.to_string());
            DatasetError::LostManifest(folder.into(), origin)
        }
    }
}

/// Returns the record, as JSON, of the first valid line of a journal file. Only the file's first
/// block of lines is tried.
fn first_body(path: &Path) -> Option<String> {
    let mut reader = LineReader::open(path, 0).ok()?;
    let lines = reader.next_block().ok().flatten()?;
    lines.into_iter().find_map(line::decode).map(String::from)
}
