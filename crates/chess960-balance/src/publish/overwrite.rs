//! What an output may replace. Every file that is written for a user passes through here.
//!
//! | In the way | Is |
//! |---|---|
//! | A run's manifest, journal or locks, an event file, an input, or a read-only file | Never written to |
//! | A file that the user named | Replaced |
//! | A file whose name we chose, as in a report | Replaced if we wrote it, and otherwise only by force |

use std::{
    collections::BTreeSet,
    fs,
    io::Write,
    path::{self, Path, PathBuf},
};

use mbi_dataset::{DatasetError, write_whole};
use same_file::is_same_file;

use crate::base::error::{Error, ErrorKind, Result, refusal};
use crate::plan::manifest::Manifest;

const PARTS_OF_A_RUN: [&str; 4] = ["manifest.json", "journal", "locks", "set-aside"];
/// Lists the files that a report wrote, so that even one that was cut off can be replaced.
const REPORT_LIST: &str = ".report-files";
pub(crate) const PACKED_JOURNAL: &str = "index.jsonl";

/// Writes a file for the user, whole or not at all.
pub(crate) fn write_output(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    refuse_protected(path)?;
    write_whole(path, fill)
}

fn refuse_protected(path: &Path) -> Result<()> {
    refuse_parts_of_runs(path)?;
    if is_event_file(path) {
        return Err(refusal::output_over_event(path.display()));
    }
    refuse_read_only(path)
}

fn refuse_parts_of_runs(path: &Path) -> Result<()> {
    let resolved = resolve(path);
    let holding_run = resolved.ancestors().find_map(|part| {
        let name = part.file_name()?.to_str()?;
        let is_part = PARTS_OF_A_RUN.iter().any(|own| own.eq_ignore_ascii_case(name));
        part.parent().filter(|folder| is_part && holds_a_run(folder))
    });
    holding_run.map_or(Ok(()), |run| Err(refusal::output_over_run(run.display(), path.display())))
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

/// Refuses to pack a run into a folder that holds anything but an earlier pack of its engine.
pub(crate) fn check_pack_folder(folder: &Path, manifest: &Manifest) -> Result<()> {
    refuse_parts_of_runs(folder)?;
    let Some(stored) = Manifest::read(folder)? else { return Ok(()) };
    let files = fs::read_dir(folder.join("journal")).into_iter().flatten().flatten();
    let is_pack = files.map(|file| file.file_name()).eq([PACKED_JOURNAL]);
    let is_same_engine = stored.engine().fingerprint == manifest.engine().fingerprint
        && stored.options == manifest.options;
    if is_pack && is_same_engine {
        return Ok(());
    }
    Err(refusal::pack_over_run(folder.display()))
}

/// Readies `folder` for a report with these files, and returns those of an earlier report that it
/// lacks, to be removed once it is written. `inputs` are the files that the report is made from.
pub(crate) fn claim_report_folder(
    folder: &Path,
    names: &BTreeSet<String>,
    inputs: &[PathBuf],
    by_force: bool,
) -> Result<Vec<PathBuf>> {
    refuse_parts_of_runs(folder)?;
    let earlier = files_of_earlier_report(folder);
    let in_the_way = names.difference(&earlier).map(|name| folder.join(name)).find(|f| f.exists());
    if let Some(file) = in_the_way.filter(|_| !by_force) {
        return Err(refusal::report_over_own_file(file.display()));
    }
    // Every file is checked first, so that a refusal leaves no half of a report.
    for file in names.union(&earlier).map(|name| folder.join(name)) {
        refuse_inputs(&file, inputs).and_then(|()| refuse_protected(&file))?;
    }
    fs::create_dir_all(folder)
        .map_err(|cause| refusal::cannot_create_folder(folder.display(), cause))?;
    write_output(&folder.join(REPORT_LIST), |out| {
        Ok(names.iter().try_for_each(|name| writeln!(out, "{name}"))?)
    })?;
    Ok(earlier.difference(names).map(|name| folder.join(name)).collect())
}

fn files_of_earlier_report(folder: &Path) -> BTreeSet<String> {
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap_or_default();
    let mut names: BTreeSet<String> = read(REPORT_LIST).lines().map(String::from).collect();
    let entry_page = read(mbi_report::ENTRY_PAGE);
    if let Some(downloads) = mbi_report::downloads_of(&entry_page) {
        names.extend(downloads.into_iter().chain([mbi_report::ENTRY_PAGE.into()]));
        names.extend(mbi_report::files_of(&entry_page));
    }
    // Nothing that a file says may lead out of the folder, or into a run that shares it.
    names.retain(|name| {
        Path::new(name).file_name() == Some(name.as_ref()) && !PARTS_OF_A_RUN.contains(&&**name)
    });
    // A page speaks for itself: the user may have put their own in its place.
    names
        .retain(|name| !name.ends_with(".html") || mbi_report::downloads_of(&read(name)).is_some());
    names
}

pub(crate) fn is_event_file(path: &Path) -> bool {
    mbi_import::has_json_field(path, "event_format")
}

/// Replacing a file needs only the right to write to its folder, so the system would allow this.
pub(crate) fn refuse_read_only(path: &Path) -> Result<()> {
    if !path.metadata().is_ok_and(|file| file.is_file() && file.permissions().readonly()) {
        return Ok(());
    }
    let message =
        format!("{} is read-only: allow writing to it, or name another file", path.display());
    Err(Error::Rejected(ErrorKind::Output, message))
}

/// Refuses an output that is one of the files that were read to make it, by whatever path or link.
pub(crate) fn refuse_inputs(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    let is_output =
        |input: &&PathBuf| input.is_file() && is_same_file(input, output).unwrap_or(false);
    let Some(input) = output.is_file().then(|| inputs.iter().find(is_output)).flatten() else {
        return Ok(());
    };
    let message = format!(
        "refusing to overwrite {}, which is being read: name another place with -o",
        input.display()
    );
    Err(Error::Rejected(ErrorKind::NotOurFile, message))
}
