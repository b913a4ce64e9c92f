//! An event on the disk. It is only ever replaced whole.

use std::{
    env,
    fs::File,
    path::{self, Path},
};

use mbi_dataset::write_atomic;
use mbi_events::{EventError, EventRecord};

use crate::base::error::{Error, Refusal, Result, refuse};
use crate::publish::event_text;
use crate::publish::overwrite::{ending_among, refuse_read_only, write_output};
use crate::publish::tables::write_json;

pub(super) fn open(path: &Path) -> Result<EventRecord> {
    // Wine cannot replace a file while it is being read, so a reader would make a draw fail.
    let _alone = cfg!(windows).then(|| lock_folder_of(path));
    read(path)
}

fn read(path: &Path) -> Result<EventRecord> {
    EventRecord::from_json(&event_text::read(path)?).map_err(|cause| {
        let mut refusal = Refusal::from(Error::from(cause));
        refusal.message = format!("cannot read an event from {}: {refusal}", path.display());
        refusal.into()
    })
}

pub(super) fn create(path: &Path, event: &EventRecord) -> Result<()> {
    ending_among(path, &["json"])?;
    let _alone = lock_folder_of(path);
    if path.exists() {
        refuse!(
            WouldOverwrite,
            "refusing to overwrite {} with a new event: name another file",
            path.display()
        );
    }
    write_output(path, |out| write_json(event, out))
}

/// Reads the event, has `change` work on it, and stores it if it has changed.
pub(super) fn update<T>(
    path: &Path,
    change: impl FnOnce(&mut EventRecord) -> Result<T, EventError>,
) -> Result<(EventRecord, T)> {
    let _alone = lock_folder_of(path);
    let before = read(path)?;
    let mut event = before.clone();
    let outcome = change(&mut event)?;
    if event != before {
        refuse_read_only(path)?;
        if event_text::is_packed(path) {
            refuse!(
                Output,
                "{} is packed, so it cannot be changed: unpack it first",
                path.display()
            );
        }
        write_atomic(path, |out| write_json(&event, out)).map_err(Error::while_writing)?;
    }
    Ok((event, outcome))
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
