//! An event on the disk. It is only ever replaced whole.

use std::{
    env,
    fs::File,
    path::{self, Path},
};

use mbi_dataset::write_whole;
use serde::Deserialize;

use super::{CORRECTED_FORMAT, PLAIN_FORMAT};
use crate::base::error::{Error, ErrorKind, Result, refusal};
use crate::publish::overwrite::{refuse_read_only, write_output};
use crate::publish::tables::write_json;
use crate::publish::tournament::Tournament;

#[derive(Deserialize)]
struct Version {
    event_format: u32,
}

pub(crate) fn read(path: &Path) -> Result<Tournament> {
    let text = mbi_import::read_text(path)?;
    let unreadable = |cause| refusal::not_an_event(path.display(), cause);
    match serde_json::from_str::<Version>(&text).map_err(unreadable)?.event_format {
        PLAIN_FORMAT | CORRECTED_FORMAT => serde_json::from_str(&text).map_err(unreadable),
        other => Err(refusal::later_event(path.display(), other)),
    }
}

pub(crate) fn create(path: &Path, event: &Tournament) -> Result<()> {
    let _alone = lock_folder_of(path);
    if path.exists() {
        return Err(refusal::event_over_file(path.display()));
    }
    write_output(path, |out| write_json(event, out))
}

/// Reads the event, has `change` work on it if it is sound, and stores it if it has changed.
pub(crate) fn update(
    path: &Path,
    change: impl FnOnce(&mut Tournament) -> Result<()>,
) -> Result<Tournament> {
    let _alone = lock_folder_of(path);
    let before = read(path)?;
    before.refuse_faults()?;
    let mut event = before.clone();
    change(&mut event)?;
    if event != before {
        refuse_read_only(path)?;
        if mbi_import::is_packed(path) {
            let message =
                format!("{} is packed, so it cannot be changed: unpack it first", path.display());
            return Err(Error::Rejected(ErrorKind::Output, message));
        }
        write_whole(path, |out| write_json(&event, out))?;
    }
    Ok(event)
}

/// Keeps two draws at once from losing one's round, where the system can lock a folder. A lock on the
/// file itself would end when that is replaced.
fn lock_folder_of(path: &Path) -> Option<File> {
    let held = if cfg!(windows) {
        // Windows locks no folder, so there all of a user's events share one lock.
        File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(env::temp_dir().join("mbi-events.lock"))
    } else {
        File::open(path.canonicalize().or_else(|_| path::absolute(path)).ok()?.parent()?)
    };
    held.ok().filter(|held| held.lock().is_ok())
}
