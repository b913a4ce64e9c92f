//! Writing a report's files into its folder, without harming any other file there.
//!
//! A report removes and replaces only bytes that an earlier report of its kind wrote. To know which
//! those are, it keeps a *file list* in the folder. The list's first line names the kind of report.
//! Each further line has the SHA-256 and the name of a file. A line is added before its file
//! appears, so the list also covers a report that was interrupted.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};

use crate::base::digest::hex;
use crate::base::error::{Result, refusal, refuse};
use crate::base::hint::Setting;
use crate::publish::overwrite::{
    refuse_inputs, refuse_parts_of_runs, refuse_protected, write_output,
};

const FILE_LIST: &str = ".report-files";

/// A folder that a report is being written into.
pub(super) struct ReportFolder<'a> {
    path: &'a Path,
    /// The file list of the new report alone, which replaces the folder's list at the end.
    new_list: String,
    /// The files of the earlier report that the new one lacks, which are removed at the end.
    stale_files: Vec<PathBuf>,
}

impl<'a> ReportFolder<'a> {
    /// Prepares `path` for a report of this `kind` with the files `names`, or refuses before
    /// anything is written. `inputs` are the files that the report is made from.
    pub(super) fn claim(
        path: &'a Path,
        kind: &str,
        names: &BTreeSet<&str>,
        inputs: &[PathBuf],
        force: bool,
    ) -> Result<Self> {
        refuse_parts_of_runs(path)?;
        let old_list = fs::read_to_string(path.join(FILE_LIST)).unwrap_or_default();
        let old_files = unchanged_files(path, &old_list);
        if let Some(old_kind) = old_list.lines().next()
            && old_kind != kind
            && !old_files.is_empty()
            && !force
        {
            refuse!(
                WouldOverwrite,
                [Setting::Output, Setting::Force],
                "{} holds a report of {old_kind}: name another folder, or replace it by force",
                path.display()
            );
        }

        let stale_names: Vec<&str> =
            old_files.iter().map(|file| file.name).filter(|name| !names.contains(name)).collect();
        for &name in names.iter().chain(&stale_names) {
            let may_replace = force || old_files.iter().any(|file| file.name == name);
            check_destination(&path.join(name), may_replace, inputs)?;
        }

        fs::create_dir_all(path).map_err(|cause| {
            refusal!(
                Output,
                [Setting::Output],
                "cannot create {}: {cause}; name another folder",
                path.display()
            )
        })?;
        // The old files stay listed until the end, in case this report is interrupted.
        write_output(&path.join(FILE_LIST), |out| {
            writeln!(out, "{kind}")?;
            for ListedFile { digest, name } in &old_files {
                writeln!(out, "{digest} {name}")?;
            }
            Ok(())
        })?;

        let stale_files = stale_names.iter().map(|name| path.join(name)).collect();
        Ok(Self { path, new_list: format!("{kind}\n"), stale_files })
    }

    /// Writes the file `name` with the contents from `fill`, and adds it to the file list.
    pub(super) fn write(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        write_output(&self.path.join(name), |out| {
            let mut writer = HashingWriter::new(out);
            fill(&mut writer)?;

            let line = format!("{} {name}\n", writer.into_hex_digest());
            self.new_list += &line;
            let mut list = File::options().append(true).open(self.path.join(FILE_LIST))?;
            Ok(list.write_all(line.as_bytes())?)
        })
    }

    /// Removes the stale files, and writes the final file list.
    pub(super) fn finish(self) -> Result<()> {
        for file in &self.stale_files {
            // The report is complete even if an old file is gone already, or cannot be removed.
            let _ = fs::remove_file(file);
        }
        write_output(&self.path.join(FILE_LIST), |out| Ok(out.write_all(self.new_list.as_bytes())?))
    }
}

/// Refuses a path that the report must not write to or remove.
fn check_destination(file: &Path, may_replace: bool, inputs: &[PathBuf]) -> Result<()> {
    if !may_replace && file.symlink_metadata().is_ok() {
        refuse!(
            WouldOverwrite,
            [Setting::Output, Setting::Force],
            "the report would write over {}, which is not from an earlier report or has been \
             changed since: name another folder, or replace it by force",
            file.display()
        );
    }
    refuse_inputs(file, inputs)?;
    refuse_protected(file)
}

/// One line of the file list.
struct ListedFile<'a> {
    digest: &'a str,
    name: &'a str,
}

impl ListedFile<'_> {
    /// Returns whether this file is in `folder` with the bytes that a report wrote.
    fn is_unchanged_in(&self, folder: &Path) -> bool {
        // No name in the list may lead out of the folder, and a report never writes a link.
        let is_plain_name = Path::new(self.name).file_name() == Some(self.name.as_ref());
        let path = folder.join(self.name);
        is_plain_name
            && path.symlink_metadata().is_ok_and(|metadata| metadata.is_file())
            && digest_of_file(&path).is_ok_and(|digest| digest == self.digest)
    }
}

/// Returns the files of `list` that still have the bytes which a report wrote.
fn unchanged_files<'a>(folder: &Path, list: &'a str) -> Vec<ListedFile<'a>> {
    list.lines()
        .filter_map(|line| line.split_once(' '))
        .map(|(digest, name)| ListedFile { digest, name })
        .filter(|file| file.is_unchanged_in(folder))
        .collect()
}

fn digest_of_file(path: &Path) -> io::Result<String> {
    let mut writer = HashingWriter::new(io::sink());
    io::copy(&mut File::open(path)?, &mut writer)?;
    Ok(writer.into_hex_digest())
}

/// A writer that computes the SHA-256 of the bytes that pass through it.
struct HashingWriter<W> {
    hasher: Sha256,
    inner: W,
}

impl<W> HashingWriter<W> {
    fn new(inner: W) -> Self {
        Self { hasher: Sha256::new(), inner }
    }

    fn into_hex_digest(self) -> String {
        hex(&self.hasher.finalize())
    }
}

impl<W: Write> Write for HashingWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.inner.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
