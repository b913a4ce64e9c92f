//! Appending to a journal file of our own.

use std::{
    fs::{self, File},
    io::{self, Seek, Write},
    path::{Path, PathBuf},
    process,
    sync::mpsc::{self, SyncSender},
    thread::{self, JoinHandle},
    time::{Duration, SystemTime},
};

use same_file::Handle;

use crate::{segment::JOURNAL, whole::sync_folder};

const SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// A name that no other writer takes, on this machine or another.
pub(crate) fn fresh_path(run_folder: &Path) -> PathBuf {
    let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let name = format!("{}-{:09}-{}.jsonl", now.as_secs(), now.subsec_nanos(), process::id());
    run_folder.join(JOURNAL).join(name)
}

/// Each line goes to the system at once, so a kill loses none. A thread syncs them to the disk at
/// most once a second, so a power cut loses little and the disk's speed holds nothing up.
#[derive(Debug)]
pub(crate) struct Writer {
    file: File,
    wake_syncer: SyncSender<()>,
    syncer: JoinHandle<io::Result<()>>,
}

impl Writer {
    /// Always a new file: adding to an old one could bury its torn last line.
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let file = File::options().read(true).append(true).create_new(true).open(path)?;
        folder.ancestors().take(2).for_each(sync_folder);

        let (wake_syncer, wakes) = mpsc::sync_channel(1);
        let twin = file.try_clone()?;
        let syncer = thread::Builder::new().spawn(move || {
            for () in wakes {
                twin.sync_data()?;
                thread::park_timeout(SYNC_INTERVAL);
            }
            Ok(())
        })?;
        Ok(Self { file, wake_syncer, syncer })
    }

    /// Appends a line. A writer that failed may have torn its file, so it is not handed back.
    pub(crate) fn append(mut self, line: &[u8]) -> io::Result<Self> {
        self.file.write_all(line)?;
        if self.syncer.is_finished() {
            return Err(self.close().err().unwrap_or_else(|| io::Error::other("syncing stopped")));
        }
        let _ = self.wake_syncer.try_send(());
        Ok(self)
    }

    /// Whether `path` still names the file that is being written.
    pub(crate) fn is_at(&self, path: &Path) -> io::Result<bool> {
        let own = Handle::from_file(self.file.try_clone()?)?;
        Ok(Handle::from_path(path).is_ok_and(|named| named == own))
    }

    pub(crate) fn length(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    /// Goes on in a new file that begins as a copy of this one, which may have lost its name.
    pub(crate) fn move_to(mut self, path: &Path) -> io::Result<Self> {
        let mut next = Self::create(path)?;
        self.file.rewind()?;
        io::copy(&mut self.file, &mut next.file)?;
        next.file.sync_data()?;
        Ok(next)
    }

    pub(crate) fn close(self) -> io::Result<()> {
        drop(self.wake_syncer);
        while !self.syncer.is_finished() {
            self.syncer.thread().unpark();
            thread::sleep(Duration::from_millis(1));
        }
        self.syncer.join().unwrap_or_else(|_| Err(io::Error::other("syncing stopped")))?;
        self.file.sync_data()
    }
}
