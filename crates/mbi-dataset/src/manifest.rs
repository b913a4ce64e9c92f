use std::{collections::BTreeSet, fs, io, path::Path};

use log::debug;
use mbi_records::{EngineIdentity, EngineOptions};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    DatasetError,
    lock::{LOCKS, lock_folder, running_work},
    migration::label_journal,
    origin::{Origin, Owner},
    segment::{first_body, journal_files},
    version::FORMAT_VERSION,
    whole::{PARTIAL_PREFIX, write_atomic},
};

const FILE_NAME: &str = "manifest.json";
/// What a folder may hold and still count as empty.
const CLUTTER: [&str; 5] = [LOCKS, ".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"];

/// What a run is: its engine, its options and its plan `P`, which this crate only stores.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Manifest<P> {
    format_version: u32,
    /// The engine options of every search.
    pub options: EngineOptions,
    /// Each binary that has worked on the run. All have one fingerprint, and there is at least one.
    engines: BTreeSet<EngineIdentity>,
    /// The kind of run, and the choices that it has made.
    #[serde(flatten)]
    pub run: P,
}

impl<P: Serialize + DeserializeOwned + Clone + PartialEq> Manifest<P> {
    /// The manifest of a new run.
    pub fn new(engine: EngineIdentity, options: EngineOptions, run: P) -> Self {
        Self { format_version: FORMAT_VERSION, options, engines: [engine].into(), run }
    }

    /// The engine that speaks for the run: the first by name, whichever began the work.
    pub fn engine(&self) -> &EngineIdentity {
        self.engines.first().expect("a manifest without an engine is refused on reading")
    }

    /// Each binary that has worked on the run.
    pub fn engines(&self) -> impl Iterator<Item = &EngineIdentity> {
        self.engines.iter()
    }

    /// Records another binary, which the caller has found to search alike.
    pub fn add_engine(&mut self, engine: EngineIdentity) {
        self.engines.insert(engine);
    }

    /// The same manifest, for a new folder. That has the current format, whichever this one has.
    #[must_use]
    pub fn for_new_folder(&self) -> Self {
        Self { format_version: FORMAT_VERSION, ..self.clone() }
    }

    /// Reads a folder's manifest. A folder that is missing or empty has none.
    pub fn read(folder: &Path) -> Result<Option<Self>, DatasetError> {
        // Listing comes first: another shard may be starting the run at this moment.
        let names: Vec<_> = match fs::read_dir(folder) {
            Ok(entries) => entries.flatten().map(|entry| entry.file_name()).collect(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(DatasetError::io("open the folder", folder)(error)),
        };
        let is_clutter = |name: &str| CLUTTER.contains(&name) || name.starts_with(PARTIAL_PREFIX);
        match read_text(folder)? {
            Some(json) => Self::parse(&json, folder).map(Some),
            None if names.iter().all(|name| is_clutter(&name.to_string_lossy())) => Ok(None),
            None => Err(without_manifest(folder)),
        }
    }

    /// Parses the text of a manifest. `folder` is only for messages.
    pub fn parse(json: &[u8], folder: &Path) -> Result<Self, DatasetError> {
        Head::parse(json, folder)?;
        serde_json::from_slice(json).map_err(damaged(folder))
    }

    /// Creates or changes a folder's manifest, safely beside other writers. If `change` refuses,
    /// nothing is touched.
    pub fn update<E: From<DatasetError>>(
        folder: &Path,
        change: impl Fn(Option<Self>) -> Result<Self, E>,
    ) -> Result<Self, E> {
        // A first try without the lock, so that a refusal creates no folder and no lock file.
        let stored = Self::read(folder)?;
        let wanted = change(stored.clone())?;
        if stored.as_ref() == Some(&wanted) {
            return Ok(wanted);
        }

        let _alone = lock_folder(folder)?;
        let wanted = change(Self::read(folder)?)?;
        wanted.write(folder)?;
        Ok(wanted)
    }

    /// Brings a folder of an earlier format to the current one, and leaves any other as it is.
    ///
    /// It trusts the journal's files to be the manifest's engine's. Until its last step, which
    /// replaces the manifest, the folder stays whole in its old format, so a kill loses nothing.
    pub fn migrate(folder: &Path) -> Result<(), DatasetError> {
        let is_current = |version: u32| version == FORMAT_VERSION;
        if Head::read(folder)?.is_none_or(|head| is_current(head.format_version)) {
            return Ok(());
        }
        let _alone = lock_folder(folder)?;
        let Some(old) = Self::read(folder)?.filter(|stored| !is_current(stored.format_version))
        else {
            return Ok(());
        };
        // This release takes no lock before it has migrated, so any holder is an earlier one.
        if running_work(folder, |_| true)?.is_some() {
            return Err(DatasetError::EarlierWriter(folder.into()));
        }
        debug!("migrating {} to format {FORMAT_VERSION}", folder.display());
        // Later formats only add fields to the manifest.
        if old.format_version == 1 {
            label_journal(folder, &owner_of(folder)?)?;
        }
        old.for_new_folder().write(folder)
    }

    fn write(&self, folder: &Path) -> Result<(), DatasetError> {
        let path = folder.join(FILE_NAME);
        let mut json = serde_json::to_vec_pretty(self).map_err(damaged(folder))?;
        json.push(b'\n');
        Head::parse(&json, folder)?;
        write_atomic(&path, |out| out.write_all(&json).map_err(DatasetError::io("write", &path)))
    }
}

/// The part of a manifest that is the same for any plan.
#[derive(Deserialize)]
struct Head {
    format_version: u32,
    options: EngineOptions,
    engines: Vec<EngineIdentity>,
}

impl Head {
    fn read(folder: &Path) -> Result<Option<Self>, DatasetError> {
        read_text(folder)?.map(|json| Self::parse(&json, folder)).transpose()
    }

    fn parse(json: &[u8], folder: &Path) -> Result<Self, DatasetError> {
        #[derive(Deserialize)]
        struct Version {
            format_version: Option<u64>,
        }
        // The version is read alone, because a later format may change all the rest.
        match serde_json::from_slice::<Version>(json).map_err(damaged(folder))?.format_version {
            None => return Err(without_manifest(folder)),
            Some(version) if version > FORMAT_VERSION.into() => {
                return Err(DatasetError::NewerFormat(folder.into(), version));
            }
            Some(_) => {}
        }
        let head: Self = serde_json::from_slice(json).map_err(damaged(folder))?;
        match BTreeSet::from_iter(head.engines.iter().map(|engine| &engine.fingerprint)).len() {
            0 => Err(damaged(folder)("it names no engine")),
            1 => Ok(head),
            _ => Err(damaged(folder)("its engines have different fingerprints")),
        }
    }
}

/// Says whose records belong in a folder, by the folder's manifest.
pub(crate) fn owner_of(folder: &Path) -> Result<Owner, DatasetError> {
    Ok(Head::read(folder)?.map_or_else(Owner::default, |mut head| {
        Owner::new(head.engines.swap_remove(0).fingerprint, head.options, head.format_version)
    }))
}

fn read_text(folder: &Path) -> Result<Option<Vec<u8>>, DatasetError> {
    let path = folder.join(FILE_NAME);
    match fs::read(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(DatasetError::io("read", &path)),
    }
}

fn damaged<T: ToString>(folder: &Path) -> impl Fn(T) -> DatasetError {
    move |why| DatasetError::BadManifest(folder.join(FILE_NAME), why.to_string())
}

/// The error for a folder that holds something, but no manifest of ours.
fn without_manifest(folder: &Path) -> DatasetError {
    let files = journal_files(folder).unwrap_or_default();
    match files.iter().find_map(|file| first_body(file)) {
        None => DatasetError::Foreign(folder.into()),
        Some(body) => {
            let origin = Origin::stated_in(&body).map(|origin| origin.to_string());
            DatasetError::LostManifest(folder.into(), origin)
        }
    }
}
