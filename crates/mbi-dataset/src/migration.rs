//! The migration from format 1 to format 2, which gives each record an `origin` field that names
//! its engine and options.

use std::{io::Write, path::Path};

use crate::{
    DatasetError, atomic::write_atomic, layout::journal_files, line, line_reader::LineReader,
    origin::OriginPolicy,
};

/// Rewrites each journal file atomically, with the manifest's engine as the origin of its records.
pub(crate) fn add_origins(run_folder: &Path, policy: &OriginPolicy) -> Result<(), DatasetError> {
    for path in journal_files(run_folder)? {
        write_atomic(&path, |out| copy_with_origins(&path, policy, out))?;
    }
    Ok(())
}

/// Copies one journal file to `out`. Damaged lines are copied as they are, so that every line keeps
/// its number.
fn copy_with_origins(
    path: &Path,
    policy: &OriginPolicy,
    out: &mut dyn Write,
) -> Result<(), DatasetError> {
    let read_error = DatasetError::io("read", path);
    let write_error = DatasetError::io("write", path);

    let mut reader = LineReader::open(path, 0).map_err(&read_error)?;
    while let Some(lines) = reader.next_block().map_err(&read_error)? {
        for old_line in lines {
            if let Some(body) = line::decode(old_line) {
                let new_line = line::encode(&policy.add_origin_if_missing(body));
                out.write_all(new_line.as_bytes()).map_err(&write_error)?;
            } else {
                out.write_all(old_line).map_err(&write_error)?;
            }
        }
    }
    Ok(())
}
