//! The part of the drill that deletes, replaces and adds files and folders under a live run.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use mbi_stats::SeededRng;

use crate::{
    Drill, random_index, sleep_up_to,
    support::{Background, Scratch, Signal, files_under, wait_until},
};

const TAMPERINGS_PER_DRILL: u32 = 150;
const MAX_WAIT_BEFORE_TAMPERING_MS: u64 = 200;

/// A run checks its folder once a second, so it is stopped sometimes before and sometimes after it
/// has noticed.
const MAX_WAIT_AFTER_TAMPERING_MS: u64 = 1500;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tampering {
    DeleteFile,
    ReplaceFileByCopy,
    DeleteJournal,
    DeleteLocks,
    AddForeignFile,
    DeleteManifest,
    ReplaceFolderByCopy,
    GiveFolderToAnotherEngine,
}

/// The tamperings to draw from. One that is listed twice is twice as likely.
const CHOICES: [Tampering; 10] = [
    Tampering::DeleteFile,
    Tampering::DeleteFile,
    Tampering::ReplaceFileByCopy,
    Tampering::ReplaceFileByCopy,
    Tampering::DeleteJournal,
    Tampering::DeleteLocks,
    Tampering::AddForeignFile,
    Tampering::DeleteManifest,
    Tampering::ReplaceFolderByCopy,
    Tampering::GiveFolderToAnotherEngine,
];

/// Returns the records in these journal files, leaving out a last line that is still being written.
fn complete_records(files: &[PathBuf]) -> BTreeSet<Vec<u8>> {
    let mut records = BTreeSet::new();
    for file in files {
        for line in fs::read(file).unwrap().split_inclusive(|byte| *byte == b'\n') {
            if line.ends_with(b"\n") {
                records.insert(line.to_vec());
            }
        }
    }
    records
}

/// Picks a journal file. The newest, which the run is writing, is picked at least half of the time.
fn pick_journal_file(files: &[PathBuf], random: &mut SeededRng) -> PathBuf {
    let index =
        if random.below(2) == 0 { files.len() - 1 } else { random_index(random, files.len()) };
    files[index].clone()
}

/// Removes a folder in one step, by renaming it first, since the run may be adding files to it.
fn remove_folder(scratch: &Scratch, folder: &Path) {
    fs::rename(folder, scratch.path("trash")).unwrap();
    wait_until("the folder is deleted", || fs::remove_dir_all(scratch.path("trash")).is_ok());
}

impl Drill {
    /// Starts the work again and again, and tampers with its folder once each time. Returns how often
    /// each tampering was done.
    pub(crate) fn tamper_at_random(&self) -> BTreeMap<Tampering, u32> {
        let foreign = Scratch::with_fake_engine();
        foreign.ok("mbi-eval run --nodes 10k --sp 0-9");

        let mut random = SeededRng::new(self.work, &[1]);
        let mut counts = BTreeMap::new();
        let mut finished_runs = 0;
        let mut folder = "tampered0".to_owned();
        let mut command = self.prepare(&folder);
        while counts.values().sum::<u32>() < TAMPERINGS_PER_DRILL {
            let records_before = self.scratch.record_count(&folder);
            let mut running = self.scratch.spawn(&command);
            wait_until("the run is at work", || {
                self.scratch.record_count(&folder) > records_before || running.has_exited()
            });
            sleep_up_to(&mut random, MAX_WAIT_BEFORE_TAMPERING_MS);

            if running.has_exited() {
                self.finish_and_check(&command, &folder);
                finished_runs += 1;
                folder = format!("tampered{finished_runs}");
                command = self.prepare(&folder);
            } else {
                let tampering = CHOICES[random_index(&mut random, CHOICES.len())];
                *counts.entry(tampering).or_default() += 1;
                self.tamper_and_check(tampering, &folder, running, &foreign, &mut random);
            }
        }
        self.finish_and_check(&command, &folder);
        counts
    }

    /// Tampers once, ends the run, mends the folder as the messages say, and checks that no record is
    /// lost beyond those that were deleted.
    fn tamper_and_check(
        &self,
        tampering: Tampering,
        folder: &str,
        mut running: Background,
        foreign: &Scratch,
        random: &mut SeededRng,
    ) {
        let scratch = &self.scratch;
        let mut files = scratch.journal_files(folder);
        let target = pick_journal_file(&files, random);
        match tampering {
            Tampering::DeleteFile => files.retain(|file| *file != target),
            Tampering::DeleteJournal => files.clear(),
            _ => {}
        }
        let must_survive = complete_records(&files);

        self.tamper(tampering, folder, &target, &mut running, foreign);
        self.stop_soon(running, random);
        if tampering == Tampering::AddForeignFile {
            scratch.refuses(&format!("{} export --dir {folder}", self.program), "foreign.jsonl");
            scratch.ok(&format!("{} repair --dir {folder}", self.program));
        }

        let survivors = complete_records(&scratch.journal_files(folder));
        assert!(must_survive.is_subset(&survivors), "{tampering:?} lost a result in {folder}");
        scratch.assert_nothing_runs();
    }

    /// Applies one tampering to `folder`, or to its journal file `target`. `foreign` holds a run of
    /// another engine.
    fn tamper(
        &self,
        tampering: Tampering,
        folder: &str,
        target: &Path,
        running: &mut Background,
        foreign: &Scratch,
    ) {
        let scratch = &self.scratch;
        let path = scratch.path(folder);
        let mut wait_for_stop = || {
            let code = running.wait().code();
            assert!(matches!(code, Some(0 | 2)), "{}", scratch.spawned_log());
        };

        match tampering {
            Tampering::DeleteFile => fs::remove_file(target).unwrap(),
            Tampering::ReplaceFileByCopy => {
                fs::copy(target, scratch.path("copy")).unwrap();
                fs::rename(scratch.path("copy"), target).unwrap();
            }
            Tampering::DeleteJournal => remove_folder(scratch, &path.join("journal")),
            Tampering::DeleteLocks => remove_folder(scratch, &path.join("locks")),
            Tampering::AddForeignFile => {
                let foreign_file = &foreign.journal_files("mbi-run")[0];
                fs::copy(foreign_file, path.join("journal/foreign.jsonl")).unwrap();
            }
            Tampering::DeleteManifest => {
                fs::rename(path.join("manifest.json"), scratch.path("manifest")).unwrap();
                wait_for_stop();
                fs::rename(scratch.path("manifest"), path.join("manifest.json")).unwrap();
            }
            Tampering::ReplaceFolderByCopy => {
                scratch.copy_in(&path, "backup");
                remove_folder(scratch, &path);
                fs::rename(scratch.path("backup"), &path).unwrap();
            }
            Tampering::GiveFolderToAnotherEngine => {
                scratch.copy_in(&path, "backup");
                remove_folder(scratch, &path);
                scratch.copy_in(&foreign.path("mbi-run"), folder);
                wait_for_stop();
                assert!(
                    files_under(&path) == files_under(&foreign.path("mbi-run")),
                    "the run wrote into another engine's folder"
                );

                remove_folder(scratch, &path);
                fs::rename(scratch.path("backup"), &path).unwrap();
            }
        }
    }

    /// Ends the run after a random wait, unless it ends by itself, and checks that it did not panic.
    fn stop_soon(&self, mut running: Background, random: &mut SeededRng) {
        if !running.has_exited() {
            sleep_up_to(random, MAX_WAIT_AFTER_TAMPERING_MS);
        }
        if !running.has_exited() {
            let code = running.end_with(Signal::Term);
            assert!(matches!(code, Some(0 | 2 | 130)), "{}", self.scratch.spawned_log());
        }
        assert!(!self.scratch.spawned_log().contains("panicked"));
    }
}
