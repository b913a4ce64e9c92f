//! An event on the disk. It is only ever replaced whole.

use std::{
    env,
    fs::File,
    io::Read,
    path::{self, Path},
};

use mbi_dataset::write_whole;
use serde::Deserialize;

use super::{FORMAT_VERSION, Tournament};
use crate::{ErrorKind, Result, export::write_json, overwrite::write_output};

/// Enough to reach the version of a file whose fields some tool has put in another order.
const TOP_BYTES: u64 = 1 << 16;

#[derive(Deserialize)]
struct Version {
    event_format: u32,
}

pub(crate) fn is_event_file(path: &Path) -> bool {
    let mut top = Vec::new();
    // Looking into a pipe would use it up.
    let is_read = path.is_file()
        && File::open(path).and_then(|file| file.take(TOP_BYTES).read_to_end(&mut top)).is_ok();
    // Without its zero bytes, UTF-16 reads as ASCII.
    top.retain(|byte| *byte != 0);
    is_read && String::from_utf8_lossy(&top).contains("\"event_format\"")
}

pub(super) fn read(path: &Path) -> Result<Tournament> {
    let text = mbi_import::read_text(path)?;
    let unreadable = |cause| {
        ErrorKind::NotAnEvent
            .refusal(format!(" {}: {cause}. Name a file that `event new` wrote", path.display()))
    };
    match serde_json::from_str::<Version>(&text).map_err(unreadable)?.event_format {
        FORMAT_VERSION => serde_json::from_str(&text).map_err(unreadable),
        other => Err(ErrorKind::NotAnEvent.refusal(format!(
            " {}: it has format {other}, so it needs a later release of this program",
            path.display()
        ))),
    }
}

pub(super) fn create(path: &Path, event: &Tournament) -> Result<()> {
    let _alone = lock_folder_of(path);
    if path.exists() {
        return Err(
            ErrorKind::EventExists.refusal(format!(" {}: name another file", path.display()))
        );
    }
    write_output(path, |out| write_json(event, out))
}

/// Reads the event, has `change` work on it, and stores it if it has changed.
pub(super) fn update(
    path: &Path,
    change: impl FnOnce(&mut Tournament) -> Result<()>,
) -> Result<Tournament> {
    let _alone = lock_folder_of(path);
    let before = read(path)?;
    let mut event = before.clone();
    change(&mut event)?;
    if event != before {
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
