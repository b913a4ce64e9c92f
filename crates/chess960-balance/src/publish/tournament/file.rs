//! An event on the disk. It is only ever replaced whole.

use std::{
    env,
    fs::File,
    path::{self, Path},
};

use mbi_dataset::write_whole;
use serde::Deserialize;

use super::EVENT_FORMAT;
use crate::base::error::{Result, refusal, refuse};
use crate::publish::overwrite::{ending_among, refuse_read_only, write_output};
use crate::publish::tables::write_json;
use crate::publish::tournament::Tournament;

/// An event among all pairs has four lists of 921,600. Far more would use up the memory.
const MOST_VALUES: usize = 5_000_000;

#[derive(Deserialize)]
struct Version {
    event_format: u32,
}

pub(crate) fn open(path: &Path) -> Result<Tournament> {
    // Wine cannot replace a file while it is being read, so a reader would make a draw fail.
    let _alone = cfg!(windows).then(|| lock_folder_of(path));
    read(path)
}

fn read(path: &Path) -> Result<Tournament> {
    let text = mbi_import::read_text(path)?;
    if text.bytes().filter(|byte| *byte == b',').count() > MOST_VALUES {
        refuse!(
            BadEvent,
            "{} holds more than an event among all pairs does: name a file that `event new` wrote",
            path.display()
        );
    }
    let unreadable = |cause| {
        refusal!(
            BadEvent,
            "cannot read an event from {}: {cause}. Name a file that `event new` wrote",
            path.display()
        )
    };
    match serde_json::from_str::<Version>(&text).map_err(unreadable)?.event_format {
        1..=EVENT_FORMAT => serde_json::from_str(&text).map_err(unreadable),
        other => Err(refusal!(
            BadEvent,
            "cannot read an event from {}: it has format {other}, so it needs a later release of \
             this program",
            path.display()
        )),
    }
}

pub(crate) fn create(path: &Path, event: &Tournament) -> Result<()> {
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
        event.event_format = EVENT_FORMAT;
        refuse_read_only(path)?;
        if mbi_import::is_packed(path) {
            refuse!(
                Output,
                "{} is packed, so it cannot be changed: unpack it first",
                path.display()
            );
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
