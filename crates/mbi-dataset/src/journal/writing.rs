//! Adding to a journal, and making sure that what is added lands in the run that it belongs to.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use same_file::Handle;

use super::{Journal, catalogue::Summary};
use crate::{
    DatasetError, Record, RecordPlace, line,
    manifest::owner_of,
    origin::Owner,
    segment::JOURNAL,
    whole::write_atomic,
    writer::{Writer, fresh_path},
};

/// The run folder that a journal was opened in.
#[derive(Debug)]
pub(super) struct Home {
    pub(super) path: PathBuf,
    pub(super) owner: Arc<Owner>,
    /// Held open, so that no new folder of the same name can pass for this one.
    handle: Option<Handle>,
}

impl Home {
    pub(super) fn open(path: &Path) -> Result<Self, DatasetError> {
        let handle = Handle::from_path(path).ok();
        Ok(Self { path: path.into(), owner: Arc::new(owner_of(path)?), handle })
    }

    /// Checks that the path still leads to the same folder, with the same engine. A folder or a
    /// manifest that did not exist before is taken as it is now.
    fn confirm(&mut self) -> Result<(), DatasetError> {
        let now = Self::open(&self.path)?;
        let is_same = (self.handle.is_none() || self.handle == now.handle)
            && (self.owner.origin.is_none() || self.owner.origin == now.owner.origin);
        if !is_same {
            return Err(DatasetError::Removed(now.path));
        }
        *self = now;
        Ok(())
    }
}

impl Journal {
    /// Stores a record. It survives a kill at once, and a power cut after about a second.
    pub fn append(&mut self, record: &Record) -> Result<(), DatasetError> {
        let (id, writer) = match self.writer.take() {
            Some(open) => open,
            None => {
                let home = self.confirmed_home()?;
                let (path, owner) = (fresh_path(&home.path), Arc::clone(&home.owner));
                let writer = Writer::create(&path).map_err(DatasetError::io("create", &path))?;
                (self.add_segment(path, None, owner), writer)
            }
        };
        let segment = &self.segments[id as usize];
        let line = line::seal(&segment.owner.label_new(&line::body_of(record)));
        let writer = writer.append(line.as_bytes());
        self.writer = Some((id, writer.map_err(DatasetError::io("write", &segment.path))?));
        let location = self.advance(id, line.len());
        self.catalogue.add(Summary::of(record), location);
        self.file_new_records()
    }

    /// Checks that what is appended still lands in the run's folder. Call it every second or so.
    ///
    /// If the file being written was deleted, or replaced by a copy as sync tools do, all of it is
    /// saved under a new name. If the folder itself is gone or holds another engine's run, that is
    /// [`DatasetError::Removed`].
    pub fn keep_in_place(&mut self) -> Result<(), DatasetError> {
        let Some((id, mut writer)) = self.writer.take() else { return Ok(()) };
        let path = self.segments[id as usize].path.clone();
        let unreadable = DatasetError::io("read", &path);
        if writer.length().map_err(&unreadable)? != self.segments[id as usize].last.end() {
            return Err(DatasetError::Removed(path.clone()));
        }
        if !writer.is_at(&path).map_err(&unreadable)? {
            let new_path = fresh_path(&self.confirmed_home()?.path);
            writer = writer.move_to(&new_path).map_err(DatasetError::io("write", &new_path))?;
            self.segments[id as usize].path = new_path;
            self.forget_open_files();
        }
        self.writer = Some((id, writer));
        Ok(())
    }

    /// Waits until all that was appended is on the disk.
    pub fn sync(&mut self) -> Result<(), DatasetError> {
        self.keep_in_place()?;
        self.writer.take().map_or(Ok(()), |(segment, writer)| {
            writer.close().map_err(DatasetError::io("write", &self.segments[segment as usize].path))
        })
    }

    /// Adds the records of other run folders that this journal lacks, and returns how many, with
    /// the damaged lines of all the folders.
    ///
    /// `before_writing` is called once all records are known to agree. If they don't, or if it
    /// fails, nothing is written.
    pub fn absorb<E: From<DatasetError>>(
        mut self,
        run_folders: &[PathBuf],
        before_writing: impl FnOnce() -> Result<(), E>,
    ) -> Result<(usize, Vec<RecordPlace>), E> {
        self.confirmed_home()?;
        let own_segments = self.segments.len() as u32;
        for run_folder in run_folders {
            self.find_segments(run_folder, &Arc::new(owner_of(run_folder)?))?;
        }
        self.read_segments(own_segments)?;
        // It may migrate our files, and Windows may refuse to replace one that is open.
        self.forget_open_files();
        before_writing()?;

        let home = self.confirmed_home()?;
        let (path, owner) = (fresh_path(&home.path), Arc::clone(&home.owner));
        let new: Vec<_> =
            self.catalogue.locations().filter(|at| at.segment >= own_segments).collect();
        let lines = new.iter().map(|&location| {
            let origin = &self.segments[location.segment as usize].owner.origin;
            if *origin != owner.origin {
                return Err(owner.refuse(self.place(location), origin.as_ref()));
            }
            self.with_body(location, |body| Some(line::seal(&owner.label(body))))
        });
        if !new.is_empty() {
            write_file(&path, lines)?;
        }
        Ok((new.len(), self.damaged))
    }

    /// Writes `records` as the journal file `name` of a run folder, replacing one of that name.
    /// They must be from the engine of that folder's manifest.
    pub fn write_named(
        run_folder: &Path,
        name: &str,
        records: impl IntoIterator<Item = Record>,
    ) -> Result<(), DatasetError> {
        let owner = owner_of(run_folder)?;
        let line = |record: Record| Ok(line::seal(&owner.label_new(&line::body_of(&record))));
        write_file(&run_folder.join(JOURNAL).join(name), records.into_iter().map(line))
    }

    fn confirmed_home(&mut self) -> Result<&Home, DatasetError> {
        let home = self.home.as_mut().ok_or(DatasetError::ReadOnly)?;
        home.confirm()?;
        Ok(home)
    }
}

fn write_file(
    path: &Path,
    mut lines: impl Iterator<Item = Result<String, DatasetError>>,
) -> Result<(), DatasetError> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(DatasetError::io("create", folder))?;
    write_atomic(path, |out| {
        lines.try_for_each(|line| {
            out.write_all(line?.as_bytes()).map_err(DatasetError::io("write", path))
        })
    })
}
