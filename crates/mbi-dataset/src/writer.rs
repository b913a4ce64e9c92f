//! Appending to a journal file that no other process writes.

use std::{
    fs::{self, File},
    io::{self, Seek, Write},
    path::Path,
    sync::mpsc::{self, SyncSender},
    thread::{self, JoinHandle},
    time::Duration,
};

use same_file::Handle;

use crate::atomic::sync_folder;

const SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// Appends lines to one journal file.
///
/// Each line goes to the operating system at once, so a kill loses none. A background thread syncs
/// the file to the disk at most once a second, so a power cut loses little, and a slow disk delays
/// nothing.
#[derive(Debug)]
pub(crate) struct Writer {
    file: File,
    request_sync: SyncSender<()>,
    sync_thread: JoinHandle<io::Result<()>>,
}

impl Writer {
    /// Creates the file, which must be new. An old file may end in a half-written line, which would
    /// spoil the first line appended to it.
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let file = File::options().read(true).append(true).create_new(true).open(path)?;
        // Sync the journal's folder, which lists the new file, and the run folder, which lists the
        // journal's folder in case that is new too.
        for parent in folder.ancestors().take(2) {
            sync_folder(parent);
        }

        let (request_sync, sync_requests) = mpsc::sync_channel(1);
        let file_to_sync = file.try_clone()?;
        let sync_thread = thread::Builder::new().spawn(move || {
            for () in sync_requests {
                file_to_sync.sync_data()?;
                thread::park_timeout(SYNC_INTERVAL);
            }
            Ok(())
        })?;
        Ok(Self { file, request_sync, sync_thread })
    }

    /// Appends a line, and returns the writer. A failed write may have left half a line in the
    /// file, so the writer is then dropped.
    pub(crate) fn append(mut self, line: &[u8]) -> io::Result<Self> {
        self.file.write_all(line)?;
        if self.sync_thread.is_finished() {
            // The thread ends early only if it fails, and closing returns its error.
            self.close()?;
            return Err(sync_stopped());
        }
        // A full channel is no error: it means that a sync is already requested.
        let _ = self.request_sync.try_send(());
        Ok(self)
    }

    /// Returns whether `path` still names the file that is being written.
    pub(crate) fn writes_to(&self, path: &Path) -> io::Result<bool> {
        let open_file = Handle::from_file(self.file.try_clone()?)?;
        Ok(Handle::from_path(path).is_ok_and(|named_file| named_file == open_file))
    }

    pub(crate) fn file_length(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    /// Copies the file, which may have been deleted, to `path`, and returns a writer for the copy.
    pub(crate) fn move_to(mut self, path: &Path) -> io::Result<Self> {
        let mut new_writer = Self::create(path)?;
        self.file.rewind()?;
        io::copy(&mut self.file, &mut new_writer.file)?;
        new_writer.file.sync_data()?;
        Ok(new_writer)
    }

    /// Stops the background thread, and syncs the file a last time.
    pub(crate) fn close(self) -> io::Result<()> {
        drop(self.request_sync);
        while !self.sync_thread.is_finished() {
            self.sync_thread.thread().unpark();
            thread::sleep(Duration::from_millis(1));
        }
        self.sync_thread.join().unwrap_or_else(|_| Err(sync_stopped()))?;
        self.file.sync_data()
    }
}

fn sync_stopped() -> io::Error {
    io::Error::other("syncing stopped")
}
