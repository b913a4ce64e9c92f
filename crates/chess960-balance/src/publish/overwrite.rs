//! The rules for what an output may replace. Every file that is written for a user passes through
//! here.
//!
//! | The existing file | Is |
//! |---|---|
//! | A run's manifest, journal or locks, an event file, an input, or a read-only file | Never replaced |
//! | Any other file that the user named | Replaced |
//! | A file whose name this crate chose, as in a report | Replaced if it still has the bytes that this crate wrote, and otherwise only by force |

use std::{
    io::Write,
    path::{self, Component, Path, PathBuf},
};

use mbi_dataset::{DatasetError, write_atomic};
use same_file::is_same_file;

use crate::base::error::{Error, Result, refuse};
use crate::base::hint::Setting;
use crate::plan::manifest::Manifest;
use crate::publish::event_text::is_event_file;

/// The files and subfolders of a run folder that no output may touch.
const PARTS_OF_A_RUN: [&str; 4] = ["manifest.json", "journal", "locks", "set-aside"];
/// The extensions that name no format, including the empty one.
const GENERIC_EXTENSIONS: [&str; 6] = ["", "txt", "dat", "log", "out", "tmp"];

/// Returns the extension of `file` in lower case if it is one of `allowed`, or `None` if it is
/// generic. Any other extension is refused, so that a file holds what its name says.
pub(crate) fn check_extension(file: &Path, allowed: &[&str]) -> Result<Option<String>> {
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if allowed.contains(&extension.as_str()) {
        return Ok(Some(extension));
    }
    if GENERIC_EXTENSIONS.contains(&extension.as_str()) {
        return Ok(None);
    }

    // If the file must not be touched at all, that is the more useful error.
    refuse_protected(file)?;
    refuse!(
        WrongFormat,
        "this cannot be written as .{extension}: give the file the ending .{}",
        allowed.join(" or .")
    )
}

/// Writes a file for the user atomically, unless the path is protected. `fill` writes its contents.
pub(crate) fn write_output<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    refuse_protected(path)?;
    write_atomic(path, fill).map_err(Error::while_writing)
}

/// Refuses a path that is a part of a run, an event file, or a read-only file.
pub(crate) fn refuse_protected(path: &Path) -> Result<()> {
    refuse_parts_of_runs(path)?;
    if is_event_file(path) {
        refuse!(
            WouldOverwrite,
            "refusing to overwrite the event file {}: name another file",
            path.display()
        );
    }
    refuse_read_only(path)
}

/// Refuses a path that is, or lies inside, one of the [`PARTS_OF_A_RUN`] of any run folder.
pub(crate) fn refuse_parts_of_runs(path: &Path) -> Result<()> {
    for ancestor in resolve(path).ancestors() {
        if let Some(name) = ancestor.file_name()
            && PARTS_OF_A_RUN.iter().any(|part| name.eq_ignore_ascii_case(part))
            && let Some(folder) = ancestor.parent()
            && holds_a_run(folder)
        {
            refuse!(
                WouldOverwrite,
                "this would write over a part of the run in {}: name another path than {}",
                folder.display(),
                path.display()
            );
        }
    }
    Ok(())
}

/// Returns the absolute path without links or `..`. Unlike `canonicalize`, this works for a path
/// whose last components do not exist yet.
fn resolve(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.into());
    for ancestor in path.ancestors() {
        let Ok(mut resolved) = ancestor.canonicalize() else { continue };
        let Ok(rest) = path.strip_prefix(ancestor) else { continue };
        for component in rest.components() {
            if component == Component::ParentDir {
                resolved.pop();
            } else {
                resolved.push(component);
            }
        }
        return resolved;
    }
    path
}

/// Returns whether `folder` holds a run, even one that is damaged or from a later release.
fn holds_a_run(folder: &Path) -> bool {
    match Manifest::read(folder) {
        Ok(manifest) => manifest.is_some(),
        Err(DatasetError::BadManifest(..)) => folder.join("journal").is_dir(),
        Err(DatasetError::Foreign(_)) => false,
        Err(_) => true,
    }
}

/// Refuses a read-only file. The system would not, because an atomic write renames a new file over
/// the old one, and that needs only the permission to write to the folder.
pub(crate) fn refuse_read_only(path: &Path) -> Result<()> {
    if path.metadata().is_ok_and(|file| file.is_file() && file.permissions().readonly()) {
        refuse!(
            Output,
            "{} is read-only: allow writing to it, or name another file",
            path.display()
        );
    }
    Ok(())
}

/// Refuses an output that is one of the `inputs` that were read to make it, by whatever path or
/// link.
pub(crate) fn refuse_inputs(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    if !output.is_file() {
        return Ok(());
    }
    for input in inputs {
        if input.is_file() && is_same_file(input, output).unwrap_or(false) {
            refuse!(
                WouldOverwrite,
                [Setting::Output],
                "refusing to overwrite {}, which is being read: name another path",
                input.display()
            );
        }
    }
    Ok(())
}
