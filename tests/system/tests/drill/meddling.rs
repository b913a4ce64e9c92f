//! Files and folders that are deleted, replaced and made anew under a live run.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use mbi_stats::Seeded;

use crate::{
    Drill,
    support::{Running, Scratch, Signal, files_under, wait_until},
};

const MEDDLINGS_EACH: u32 = 150;
const LONGEST_WAIT_MS: u64 = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Meddling {
    DeleteFile,
    ReplaceFileByCopy,
    DeleteJournal,
    DeleteLocks,
    AddForeignFile,
    DeleteManifest,
    ReplaceFolderByCopy,
    GiveFolderToAnotherEngine,
}
use Meddling::*;

const MIX: [Meddling; 10] = [
    DeleteFile,
    DeleteFile,
    ReplaceFileByCopy,
    ReplaceFileByCopy,
    DeleteJournal,
    DeleteLocks,
    AddForeignFile,
    DeleteManifest,
    ReplaceFolderByCopy,
    GiveFolderToAnotherEngine,
];

fn whole_lines(files: &[PathBuf]) -> BTreeSet<Vec<u8>> {
    let texts = files.iter().map(|file| fs::read(file).unwrap());
    let lines =
        |text: Vec<u8>| Vec::from_iter(text.split_inclusive(|b| *b == b'\n').map(Vec::from));
    texts.flat_map(lines).filter(|line| line.ends_with(b"\n")).collect()
}

/// In one step, as the run may be adding files to it.
fn remove_folder(scratch: &Scratch, folder: &Path) {
    fs::rename(folder, scratch.path("trash")).unwrap();
    wait_until("it is deleted", || fs::remove_dir_all(scratch.path("trash")).is_ok());
}

impl Drill {
    pub(crate) fn meddle_at_random(&self) -> BTreeMap<Meddling, u32> {
        let stranger = Scratch::fake();
        stranger.ok("mbi-eval run --nodes 10k --sp 0-9");
        let (mut random, mut counts) = (Seeded::new(self.work, &[1]), BTreeMap::new());
        let (mut runs, mut folder) = (0, "meddled0".to_owned());
        let mut command = self.prepare(&folder);
        while counts.values().sum::<u32>() < MEDDLINGS_EACH {
            let before = self.scratch.record_count(&folder);
            let mut running = self.scratch.spawn(&command);
            let mut has_ended = || running.0.try_wait().unwrap().is_some();
            wait_until("it is at work", || {
                self.scratch.record_count(&folder) > before || has_ended()
            });
            thread::sleep(Duration::from_millis(random.below(LONGEST_WAIT_MS)));
            if has_ended() {
                self.finish_and_check(&command, &folder);
                runs += 1;
                folder = format!("meddled{runs}");
                command = self.prepare(&folder);
                continue;
            }
            let meddling = MIX[random.below(MIX.len() as u64) as usize];
            *counts.entry(meddling).or_default() += 1;
            let owed = self.meddle(meddling, &folder, running, &stranger, &mut random);
            let kept = whole_lines(&self.scratch.journal_files(&folder));
            assert!(owed.is_subset(&kept), "{meddling:?} lost a result in {folder}");
            self.scratch.assert_nothing_runs();
        }
        self.finish_and_check(&command, &folder);
        counts
    }

    /// Meddles once, sees the run end, and mends the folder as its messages say. Returns the lines
    /// that must still be there.
    fn meddle(
        &self,
        meddling: Meddling,
        folder: &str,
        mut running: Running,
        stranger: &Scratch,
        random: &mut Seeded,
    ) -> BTreeSet<Vec<u8>> {
        let (scratch, path) = (&self.scratch, self.scratch.path(folder));
        let mut files = scratch.journal_files(folder);
        // The newest file is the live one, and is as likely to be hit as all the others together.
        let place = if random.below(2) == 0 {
            files.len() - 1
        } else {
            random.below(files.len() as u64) as usize
        };
        let hit = files[place].clone();
        match meddling {
            DeleteFile => drop(files.remove(place)),
            DeleteJournal => files.clear(),
            _ => {}
        }
        let owed = whole_lines(&files);
        let mut await_stop = || {
            let code = running.0.wait().unwrap().code();
            assert!(matches!(code, Some(0 | 2)), "{}", scratch.read("spawned.log"));
        };

        match meddling {
            DeleteFile => fs::remove_file(&hit).unwrap(),
            ReplaceFileByCopy => {
                fs::copy(&hit, scratch.path("copy")).unwrap();
                fs::rename(scratch.path("copy"), &hit).unwrap();
            }
            DeleteJournal => remove_folder(scratch, &path.join("journal")),
            DeleteLocks => remove_folder(scratch, &path.join("locks")),
            AddForeignFile => {
                fs::copy(&stranger.journal_files("mbi-run")[0], path.join("journal/foreign.jsonl"))
                    .unwrap();
            }
            DeleteManifest => {
                fs::rename(path.join("manifest.json"), scratch.path("manifest")).unwrap();
                await_stop();
                fs::rename(scratch.path("manifest"), path.join("manifest.json")).unwrap();
            }
            ReplaceFolderByCopy => {
                scratch.copy_in(&path, "backup");
                remove_folder(scratch, &path);
                fs::rename(scratch.path("backup"), &path).unwrap();
            }
            GiveFolderToAnotherEngine => {
                scratch.copy_in(&path, "backup");
                remove_folder(scratch, &path);
                scratch.copy_in(&stranger.path("mbi-run"), folder);
                await_stop();
                assert!(files_under(&path) == files_under(&stranger.path("mbi-run")), "it got in");
                remove_folder(scratch, &path);
                fs::rename(scratch.path("backup"), &path).unwrap();
            }
        }

        if running.0.try_wait().unwrap().is_none() {
            // The run looks once a second, so it is stopped now before and now after it has noticed.
            thread::sleep(Duration::from_millis(random.below(1500)));
        }
        if running.0.try_wait().unwrap().is_none() {
            let code = running.end_with(Signal::Term);
            assert!(matches!(code, Some(0 | 2 | 130)), "{}", scratch.read("spawned.log"));
        }
        assert!(!scratch.read("spawned.log").contains("panicked"));
        if meddling == AddForeignFile {
            scratch.refuses(&format!("{} export --dir {folder}", self.program), "foreign.jsonl");
            scratch.ok(&format!("{} repair --dir {folder}", self.program));
        }
        owed
    }
}
