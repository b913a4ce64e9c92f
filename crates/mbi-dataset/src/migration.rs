//! From format 1 to format 2: each record gets its origin.

use std::path::Path;

use crate::{
    DatasetError, line,
    origin::Owner,
    segment::{Lines, journal_files},
    whole::write_atomic,
};

/// Rewrites each journal file, whole or not at all, with the manifest's engine as the origin of its
/// records. Damaged lines stay as they are, so every line keeps its number.
pub(crate) fn label_journal(run_folder: &Path, owner: &Owner) -> Result<(), DatasetError> {
    for path in journal_files(run_folder)? {
        let (unreadable, unwritable) =
            (DatasetError::io("read", &path), DatasetError::io("write", &path));
        write_atomic(&path, |out| {
            let mut lines = Lines::of_file(&path, 0).map_err(&unreadable)?;
            while let Some(block) = lines.next_block().map_err(&unreadable)? {
                for old in block {
                    let new = line::unseal(old).map(|body| line::seal(&owner.label(body)));
                    out.write_all(new.as_ref().map_or(old, String::as_bytes))
                        .map_err(&unwritable)?;
                }
            }
            Ok::<_, DatasetError>(())
        })?;
    }
    Ok(())
}
