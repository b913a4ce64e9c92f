//! Reading one line of a journal that does not open, and setting one of its files aside.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{
    DatasetError, Record, RecordPlace, line,
    lock::{lock_folder, running_work},
    segment::Lines,
};

const SET_ASIDE: &str = "set-aside";

/// The record at a place that an error has named.
pub fn read_record(place: &RecordPlace) -> Result<Record, DatasetError> {
    let unreadable = DatasetError::io("read", &place.path);
    let changed = || DatasetError::Changed(place.clone());
    let mut lines = Lines::of_file(&place.path, 0).map_err(&unreadable)?;
    let mut to_skip = (place.line as usize).saturating_sub(1);
    while let Some(block) = lines.next_block().map_err(&unreadable)? {
        match block.get(to_skip) {
            Some(found) => {
                return line::unseal(found).and_then(line::record_in).ok_or_else(changed);
            }
            None => to_skip -= block.len(),
        }
    }
    Err(changed())
}

/// Moves a journal file to the run's folder `set-aside`, which nothing reads, and returns its new
/// path. It refuses while any work goes on in the run.
pub fn set_aside(run_folder: &Path, file: &Path) -> Result<PathBuf, DatasetError> {
    let _alone = lock_folder(run_folder)?;
    if let Some(work) = running_work(run_folder, |_| true)? {
        return Err(DatasetError::Busy(run_folder.into(), work));
    }
    let folder = run_folder.join(SET_ASIDE);
    fs::create_dir_all(&folder).map_err(DatasetError::io("create", &folder))?;
    let mut new_path = folder.join(file.file_name().unwrap_or_default());
    while new_path.exists() {
        new_path.add_extension("again");
    }
    fs::rename(file, &new_path).map_err(DatasetError::io("move", file))?;
    Ok(new_path)
}
