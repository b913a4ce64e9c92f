//! A report's folder. A report removes and replaces only bytes that a report of its kind wrote.
//!
//! The folder's list names that kind on its first line. Each further line has the SHA-256 and the
//! name of a file. A line is added before its file appears, so a report that was cut off is known too.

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

const LIST: &str = ".report-files";

pub(super) struct ReportFolder<'a> {
    path: &'a Path,
    /// The list as it is to be once the report is whole.
    new_list: String,
    /// The files of the earlier report that this one lacks.
    stale: Vec<PathBuf>,
}

impl<'a> ReportFolder<'a> {
    /// Readies `path` for a report of this kind with these files, or refuses before anything is
    /// written. `inputs` are the files that the report is made from.
    pub(super) fn claim(
        path: &'a Path,
        kind: &str,
        names: &BTreeSet<&str>,
        inputs: &[PathBuf],
        by_force: bool,
    ) -> Result<Self> {
        refuse_parts_of_runs(path)?;
        let list = fs::read_to_string(path.join(LIST)).unwrap_or_default();
        let ours = unchanged_files(path, &list);
        let is_our_own = |name: &str| ours.iter().any(|(_, own)| *own == name);
        if let Some(other) =
            list.lines().next().filter(|own| *own != kind && !ours.is_empty() && !by_force)
        {
            refuse!(
                WouldOverwrite,
                [Setting::Output, Setting::Force],
                "{} holds a report of {other}: name another folder, or replace it by force",
                path.display()
            );
        }
        let stale = ours.iter().map(|(_, name)| *name).filter(|name| !names.contains(name));
        for name in names.iter().copied().chain(stale.clone()) {
            let file = path.join(name);
            if !by_force && !is_our_own(name) && file.symlink_metadata().is_ok() {
                refuse!(
                    WouldOverwrite,
                    [Setting::Output, Setting::Force],
                    "the report would write over {}, which no earlier report wrote as it is now: \
                     name another folder, or replace it by force",
                    file.display()
                );
            }
            refuse_inputs(&file, inputs).and_then(|()| refuse_protected(&file))?;
        }
        fs::create_dir_all(path).map_err(|cause| {
            refusal!(
                Output,
                [Setting::Output],
                "cannot create {}: {cause}; name another folder",
                path.display()
            )
        })?;
        let new_list = format!("{kind}\n");
        write_output(&path.join(LIST), |out| {
            out.write_all(new_list.as_bytes())?;
            Ok(ours.iter().try_for_each(|(digest, name)| writeln!(out, "{digest} {name}"))?)
        })?;
        Ok(Self { path, new_list, stale: stale.map(|name| path.join(name)).collect() })
    }

    pub(super) fn write(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        write_output(&self.path.join(name), |out| {
            let mut hashing = Hashing(Sha256::new(), out);
            fill(&mut hashing)?;
            let line = format!("{} {name}\n", hex(&hashing.0.finalize()));
            self.new_list += &line;
            Ok(File::options()
                .append(true)
                .open(self.path.join(LIST))?
                .write_all(line.as_bytes())?)
        })
    }

    pub(super) fn finish(self) -> Result<()> {
        // One that is gone already is as good as removed.
        self.stale.iter().for_each(|file| _ = fs::remove_file(file));
        write_output(&self.path.join(LIST), |out| Ok(out.write_all(self.new_list.as_bytes())?))
    }
}

/// The digest and name of each listed file that still has the bytes which a report wrote.
fn unchanged_files<'a>(folder: &Path, list: &'a str) -> Vec<(&'a str, &'a str)> {
    let is_unchanged = |(digest, name): &(&str, &str)| {
        let (file, mut hashing) = (folder.join(name), Hashing(Sha256::new(), io::sink()));
        // Nothing that the list says may lead out of the folder, and a link is never ours.
        Path::new(name).file_name() == Some(name.as_ref())
            && file.symlink_metadata().is_ok_and(|found| found.is_file())
            && File::open(file).and_then(|mut file| io::copy(&mut file, &mut hashing)).is_ok()
            && hex(&hashing.0.finalize()) == *digest
    };
    list.lines().filter_map(|line| line.split_once(' ')).filter(is_unchanged).collect()
}

struct Hashing<W>(Sha256, W);

impl<W: Write> Write for Hashing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.write(bytes).inspect(|written| self.0.update(&bytes[..*written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}
