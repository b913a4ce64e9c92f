//! What an output may replace. Every file that is written for a user passes through here.
//!
//! | In the way | Is |
//! |---|---|
//! | A run's manifest, journal or locks, an event file, an input, or a read-only file | Never written to |
//! | A file that the user named | Replaced |
//! | A file whose name we chose, as in a report | Replaced if it still has the bytes that we wrote, and otherwise only by force |

use std::{
    io::Write,
    path::{self, Path, PathBuf},
};

use mbi_dataset::{DatasetError, write_atomic};
use same_file::is_same_file;

use crate::base::error::{Error, Result, refusal, refuse};
use crate::base::hint::Setting;
use crate::plan::manifest::Manifest;
use crate::publish::event_text::is_event_file;

const PARTS_OF_A_RUN: [&str; 4] = ["manifest.json", "journal", "locks", "set-aside"];
/// A name with one of these endings, or with none, promises no format.
const PLAIN_ENDINGS: [&str; 6] = ["", "txt", "dat", "log", "out", "tmp"];

/// Which of the `offered` endings a file has, or none if its name promises no format. Any other
/// ending is refused, so that a file holds what its name says.
pub(crate) fn ending_among(file: &Path, offered: &[&str]) -> Result<Option<String>> {
    let ending = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if offered.contains(&ending.as_str()) {
        return Ok(Some(ending));
    }
    if PLAIN_ENDINGS.contains(&ending.as_str()) {
        return Ok(None);
    }
    // That a file must not be touched at all matters more than its name.
    refuse_protected(file)?;
    Err(refusal!(
        WrongFormat,
        "this cannot be written as .{ending}: give the file the ending .{}",
        offered.join(" or .")
    ))
}

/// Writes a file for the user, whole or not at all.
pub(crate) fn write_output<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    refuse_protected(path)?;
    write_atomic(path, fill).map_err(Error::while_writing)
}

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

pub(crate) fn refuse_parts_of_runs(path: &Path) -> Result<()> {
    let resolved = resolve(path);
    let holding_run = resolved.ancestors().find_map(|part| {
        let name = part.file_name()?.to_str()?;
        let is_part = PARTS_OF_A_RUN.iter().any(|own| own.eq_ignore_ascii_case(name));
        part.parent().filter(|folder| is_part && holds_a_run(folder))
    });
    holding_run.map_or(Ok(()), |run| {
        Err(refusal!(
            WouldOverwrite,
            "this would write over a part of the run in {}: name another place than {}",
            run.display(),
            path.display()
        ))
    })
}

/// The path without links or `..`, as far as it exists.
fn resolve(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.into());
    let resolved = path.ancestors().find_map(|existing| {
        let rest = path.strip_prefix(existing).ok()?.components();
        Some(rest.fold(existing.canonicalize().ok()?, |mut resolved, part| {
            match part {
                path::Component::ParentDir => _ = resolved.pop(),
                part => resolved.push(part),
            }
            resolved
        }))
    });
    resolved.unwrap_or(path)
}

/// Whether a folder holds a run, even one that is damaged or of a later release.
fn holds_a_run(folder: &Path) -> bool {
    match Manifest::read(folder) {
        Ok(manifest) => manifest.is_some(),
        Err(DatasetError::BadManifest(..)) => folder.join("journal").is_dir(),
        Err(error) => !matches!(error, DatasetError::Foreign(_)),
    }
}

/// Replacing a file needs only the right to write to its folder, so the system would allow this.
pub(crate) fn refuse_read_only(path: &Path) -> Result<()> {
    if !path.metadata().is_ok_and(|file| file.is_file() && file.permissions().readonly()) {
        return Ok(());
    }
    Err(refusal!(
        Output,
        "{} is read-only: allow writing to it, or name another file",
        path.display()
    ))
}

/// Refuses an output that is one of the files that were read to make it, by whatever path or link.
pub(crate) fn refuse_inputs(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    let is_output =
        |input: &&PathBuf| input.is_file() && is_same_file(input, output).unwrap_or(false);
    let Some(input) = output.is_file().then(|| inputs.iter().find(is_output)).flatten() else {
        return Ok(());
    };
    Err(refusal!(
        WouldOverwrite,
        [Setting::Output],
        "refusing to overwrite {}, which is being read: name another place",
        input.display()
    ))
}
