//! Reading, creating and updating an event file. Every change holds a lock, and is written
//! atomically.

use std::{
    env,
    fs::File,
    path::{self, Path},
};

use mbi_dataset::write_atomic;
use mbi_events::{EventError, EventRecord};

use crate::base::error::{Error, Refusal, Result, refuse};
use crate::publish::event_text;
use crate::publish::overwrite::{check_extension, refuse_read_only, write_output};
use crate::publish::tables::write_json;

/// Reads the event at `path`, without checking it.
pub(super) fn open(path: &Path) -> Result<EventRecord> {
    // On Windows a reader takes the lock too. Wine cannot replace a file while it is being read, so
    // a reader would otherwise make a draw fail.
    let _lock = cfg!(windows).then(|| lock_folder_of(path));
    read(path)
}

fn read(path: &Path) -> Result<EventRecord> {
    EventRecord::from_json(&event_text::read(path)?).map_err(|cause| {
        let mut refusal = Refusal::from(Error::from(cause));
        refusal.message = format!("cannot read an event from {}: {refusal}", path.display());
        refusal.into()
    })
}

/// Writes a new event file. An existing file is refused.
pub(super) fn create(path: &Path, event: &EventRecord) -> Result<()> {
    check_extension(path, &["json"])?;
    let _lock = lock_folder_of(path);
    if path.exists() {
        refuse!(
            WouldOverwrite,
            "refusing to overwrite {} with a new event: name another file",
            path.display()
        );
    }
    write_output(path, |out| write_json(event, out))
}

/// Reads the event, applies `change`, and stores the event if it now differs. Returns the event
/// with the result of `change`.
pub(super) fn update<T>(
    path: &Path,
    change: impl FnOnce(&mut EventRecord) -> Result<T, EventError>,
) -> Result<(EventRecord, T)> {
    let _lock = lock_folder_of(path);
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

/// Locks the folder of an event file until the returned handle is dropped, so that two simultaneous
/// draws cannot lose a round. Returns `None` where the system has no such lock.
///
/// A lock on the event file itself would be lost when the file is replaced.
fn lock_folder_of(path: &Path) -> Option<File> {
    let handle = if cfg!(windows) {
        // Windows cannot lock a folder, so there all of a user's events share one lock file.
        let lock_file = env::temp_dir().join("mbi-events.lock");
        File::options().read(true).append(true).create(true).open(lock_file).ok()?
    } else {
        let full_path = path.canonicalize().or_else(|_| path::absolute(path)).ok()?;
        File::open(full_path.parent()?).ok()?
    };
    handle.lock().ok()?;
    Some(handle)
}
