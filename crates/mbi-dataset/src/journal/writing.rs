//! Adding records to a journal: one at a time, or by merging other run folders.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Journal,
    catalogue::{Location, Summary},
    run_folder::RunFolder,
};
use crate::{
    DatasetError, Record, RecordPlace,
    atomic::write_atomic,
    layout::{JOURNAL_FOLDER, new_journal_path},
    line,
    manifest::origin_policy,
    origin::OriginPolicy,
    segment::SegmentId,
    writer::Writer,
};

impl Journal {
    /// Stores a record. Once this returns, killing the process cannot lose the record. About a
    /// second later it is on the disk, and a power cut cannot lose it either.
    pub fn append(&mut self, record: &Record) -> Result<(), DatasetError> {
        let (id, writer) = match self.writer.take() {
            Some(active) => active,
            None => self.create_segment()?,
        };
        let segment = self.segment(id);
        let line = encode_record(record, &segment.policy);
        let writer =
            writer.append(line.as_bytes()).map_err(DatasetError::io("write", &segment.path))?;
        self.writer = Some((id, writer));

        let location = self.advance(id, line.len());
        self.catalogue.add(Summary::of(record), location);
        self.index_new_records()
    }

    /// Makes sure that appended records still land in the run's folder. Call it every second or so.
    ///
    /// If the file being written was deleted, or replaced by a copy as sync tools do, its contents
    /// are saved under a new name. If the file's length is not what this process wrote, or if the
    /// folder itself is gone or holds another engine's run, the error is [`DatasetError::Removed`].
    pub fn ensure_attached(&mut self) -> Result<(), DatasetError> {
        let Some((id, mut writer)) = self.writer.take() else { return Ok(()) };
        let path = self.segment(id).path.clone();
        let read_error = DatasetError::io("read", &path);

        if writer.file_length().map_err(&read_error)? != self.segment(id).cursor.end() {
            return Err(DatasetError::Removed(path.clone()));
        }
        if !writer.writes_to(&path).map_err(&read_error)? {
            let new_path = new_journal_path(&self.revalidated_folder()?.path);
            writer = writer.move_to(&new_path).map_err(DatasetError::io("write", &new_path))?;
            self.segments[id as usize].path = new_path;
            self.close_cached_files();
        }

        self.writer = Some((id, writer));
        Ok(())
    }

    /// Waits until all appended records are on the disk, and closes their file. A later append
    /// starts a new file.
    pub fn sync(&mut self) -> Result<(), DatasetError> {
        self.ensure_attached()?;
        if let Some((id, writer)) = self.writer.take() {
            writer.close().map_err(DatasetError::io("write", &self.segment(id).path))?;
        }
        Ok(())
    }

    /// Adds the records of other run folders that this journal lacks. Returns how many were added,
    /// and the damaged lines of all the folders.
    ///
    /// `before_writing` is called once all records are known to agree. If any disagree, or if
    /// `before_writing` fails, nothing is written.
    pub fn merge_from<E: From<DatasetError>>(
        mut self,
        run_folders: &[PathBuf],
        before_writing: impl FnOnce() -> Result<(), E>,
    ) -> Result<(usize, Vec<RecordPlace>), E> {
        self.revalidated_folder()?;
        let first_merged = self.next_segment_id();
        for run_folder in run_folders {
            self.discover_segments(run_folder, &Arc::new(origin_policy(run_folder)?))?;
        }
        self.read_segments(first_merged)?;

        // Close our files first: the callback may migrate them, and Windows may refuse to replace a
        // file that is open.
        self.close_cached_files();
        before_writing()?;

        let folder = self.revalidated_folder()?;
        let path = new_journal_path(&folder.path);
        let policy = Arc::clone(&folder.policy);
        let missing: Vec<Location> = self
            .catalogue
            .locations()
            .filter(|location| location.segment >= first_merged)
            .collect();
        if !missing.is_empty() {
            write_lines(&path, missing.iter().map(|&location| self.copy_line(location, &policy)))?;
        }
        Ok((missing.len(), self.damaged))
    }

    /// Writes `records` as the journal file `name` of a run folder, and replaces any file of that
    /// name. The records must be from the engine of the folder's manifest.
    pub fn write_file(
        run_folder: &Path,
        name: &str,
        records: impl IntoIterator<Item = Record>,
    ) -> Result<(), DatasetError> {
        let policy = origin_policy(run_folder)?;
        let lines = records.into_iter().map(|record| Ok(encode_record(&record, &policy)));
        write_lines(&run_folder.join(JOURNAL_FOLDER).join(name), lines)
    }

    /// Creates a new journal file to append to.
    fn create_segment(&mut self) -> Result<(SegmentId, Writer), DatasetError> {
        let folder = self.revalidated_folder()?;
        let path = new_journal_path(&folder.path);
        let policy = Arc::clone(&folder.policy);
        let writer = Writer::create(&path).map_err(DatasetError::io("create", &path))?;
        Ok((self.add_segment(path, None, policy), writer))
    }

    /// Reads a record of another folder, and returns it as a line for this journal, whose origin
    /// policy is `target`. Fails if the two folders differ in their engine or options.
    fn copy_line(&self, location: Location, target: &OriginPolicy) -> Result<String, DatasetError> {
        let origin = &self.segment(location.segment).policy.origin;
        if *origin != target.origin {
            return Err(target.foreign_record_error(self.file_and_line(location), origin.as_ref()));
        }
        self.read_body(location, |body| Some(line::encode(&target.add_origin_if_missing(body))))
    }

    /// Returns the folder to write to, after checking that it is still the one that was opened.
    fn revalidated_folder(&mut self) -> Result<&RunFolder, DatasetError> {
        let folder = self.folder.as_mut().ok_or(DatasetError::ReadOnly)?;
        folder.revalidate()?;
        Ok(folder)
    }
}

/// Returns the line for a new record, with the run's origin (its engine and options) in it.
fn encode_record(record: &Record, policy: &OriginPolicy) -> String {
    line::encode(&policy.add_origin(&line::to_body(record)))
}

/// Writes a journal file atomically. If any of `lines` is an error, nothing is written.
fn write_lines(
    path: &Path,
    lines: impl Iterator<Item = Result<String, DatasetError>>,
) -> Result<(), DatasetError> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(DatasetError::io("create", folder))?;
    write_atomic(path, |out| {
        for line in lines {
            out.write_all(line?.as_bytes()).map_err(DatasetError::io("write", path))?;
        }
        Ok(())
    })
}
