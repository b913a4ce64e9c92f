//! The two steps of repairing a journal that does not open: reading a single record of it, and
//! setting one of its files aside.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{
    DatasetError, Record, RecordPlace,
    layout::SET_ASIDE_FOLDER,
    line,
    line_reader::LineReader,
    lock::{find_held_lock, lock_folder},
};

/// Reads the record at a file and line that an error has named.
pub fn read_record(location: &RecordPlace) -> Result<Record, DatasetError> {
    let read_error = DatasetError::io("read", &location.path);
    let changed = || DatasetError::Changed(location.clone());

    let mut reader = LineReader::open(&location.path, 0).map_err(&read_error)?;
    let mut lines_to_skip = (location.line as usize).saturating_sub(1);
    while let Some(lines) = reader.next_block().map_err(&read_error)? {
        if let Some(line) = lines.get(lines_to_skip) {
            return line::decode(line).and_then(line::parse_body).ok_or_else(changed);
        }
        lines_to_skip -= lines.len();
    }
    Err(changed())
}

/// Moves a journal file to the run's `set-aside` folder, which nothing reads, and returns the
/// file's new path. If the name is taken there, `.again` is added to it. Fails while any process
/// works on the run.
pub fn set_aside(run_folder: &Path, file: &Path) -> Result<PathBuf, DatasetError> {
    let _folder_lock = lock_folder(run_folder)?;
    if let Some(work) = find_held_lock(run_folder, |_| true)? {
        return Err(DatasetError::Busy(run_folder.into(), work));
    }

    let folder = run_folder.join(SET_ASIDE_FOLDER);
    fs::create_dir_all(&folder).map_err(DatasetError::io("create", &folder))?;
    let mut new_path = folder.join(file.file_name().unwrap_or_default());
    while new_path.exists() {
        new_path.add_extension("again");
    }
    fs::rename(file, &new_path).map_err(DatasetError::io("move", file))?;
    Ok(new_path)
}
