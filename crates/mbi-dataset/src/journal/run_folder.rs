//! Making sure that a journal's path still leads to the run in which the journal was opened.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use same_file::Handle;

use crate::{DatasetError, manifest::origin_policy, origin::OriginPolicy};

/// The run folder in which a journal was opened.
#[derive(Debug)]
pub(super) struct RunFolder {
    pub(super) path: PathBuf,
    /// Says which engine and options the folder's records must be from.
    pub(super) policy: Arc<OriginPolicy>,
    /// The folder, held open so that a new folder of the same name cannot reuse its inode and pass
    /// for it. `None` if the folder could not be opened, as when it does not exist yet.
    handle: Option<Handle>,
}

impl RunFolder {
    pub(super) fn open(path: &Path) -> Result<Self, DatasetError> {
        let handle = Handle::from_path(path).ok();
        Ok(Self { path: path.into(), policy: Arc::new(origin_policy(path)?), handle })
    }

    /// Checks that the path still leads to the same folder, with the same engine. A folder or a
    /// manifest that did not exist before is accepted as it is now.
    pub(super) fn revalidate(&mut self) -> Result<(), DatasetError> {
        let current = Self::open(&self.path)?;
        let is_same_folder = self.handle.is_none() || self.handle == current.handle;
        let is_same_engine =
            self.policy.origin.is_none() || self.policy.origin == current.policy.origin;
        if !is_same_folder || !is_same_engine {
            return Err(DatasetError::Removed(current.path));
        }
        *self = current;
        Ok(())
    }
}
