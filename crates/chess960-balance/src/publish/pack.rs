//! A run as a small folder of two files.

use std::path::Path;

use mbi_dataset::{Journal, Key, Record};
use mbi_records::Reading;

use crate::base::error::{Error, Result};
use crate::plan::index::StoredIndex;
use crate::plan::manifest::Manifest;
use crate::publish::overwrite::{PACKED_JOURNAL, check_pack_folder};
use crate::run::Run;

impl Run {
    /// Writes an index as a small run folder of two files, without raw lines or games, in place of
    /// any that this method wrote there before with the same engine.
    ///
    /// # Errors
    ///
    /// Fails for a run of pairs, and otherwise as [`Run::pack_whole`] does.
    pub fn pack(&self, folder: impl AsRef<Path>) -> Result<()> {
        self.plan::<StoredIndex>()?;
        let mut manifest = self.manifest.for_new_folder();
        manifest.run.validation = None;
        self.pack_into(folder.as_ref(), &manifest, |key| !matches!(key, Key::Game(..)))
    }

    /// As [`Run::pack`], for a run of any kind and with its games. The built-in data is made this
    /// way, and a part of it so becomes a folder that can go on.
    ///
    /// # Errors
    ///
    /// Fails if the folder cannot be written, or holds anything but an earlier pack of the same
    /// engine.
    pub fn pack_whole(&self, folder: impl AsRef<Path>) -> Result<()> {
        self.pack_into(folder.as_ref(), &self.manifest.for_new_folder(), |_| true)
    }

    fn pack_into(&self, folder: &Path, manifest: &Manifest, takes: fn(&Key) -> bool) -> Result<()> {
        let searches = self.journal.values(Reading::default());
        let keys = searches.map(|(pair, nodes, _)| Key::Search(pair, nodes));
        let mut records = Vec::new();
        for key in keys.chain(self.journal.other_keys()).filter(takes) {
            records.extend(self.journal.get(key)?.map(|record| match record {
                Record::Search { pair, search, .. } => {
                    Record::Search { pair, search, raw: Vec::new() }
                }
                other => other,
            }));
        }
        check_pack_folder(folder, manifest)?;
        Manifest::update(folder, |_| Ok::<_, Error>(manifest.clone()))?;
        Ok(Journal::write_named(folder, PACKED_JOURNAL, records)?)
    }
}
