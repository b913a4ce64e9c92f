//! Inspecting and damaging the run folders in a [`Scratch`]. `run` is always such a folder's name.

use std::{fs, path::PathBuf, process::Output};

use serde_json::Value;

use super::{Scratch, Signal, wait_until};

impl Scratch {
    /// Returns the files of a run's journal, oldest first.
    pub(crate) fn journal_files(&self, run: &str) -> Vec<PathBuf> {
        let Ok(entries) = fs::read_dir(self.path(run).join("journal")) else {
            return Vec::new();
        };
        let mut files: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
        files.retain(|file| file.extension().is_some_and(|extension| extension == "jsonl"));
        files.sort();
        files
    }

    /// Returns the text of all the files of a run's journal, oldest first.
    pub(crate) fn journal_text(&self, run: &str) -> String {
        self.journal_files(run).iter().map(|file| fs::read_to_string(file).unwrap()).collect()
    }

    /// Counts the complete lines of a run's journal, each of which is one record.
    pub(crate) fn record_count(&self, run: &str) -> usize {
        let count_lines =
            |file| fs::read(file).unwrap().iter().filter(|byte| **byte == b'\n').count();
        self.journal_files(run).iter().map(count_lines).sum()
    }

    pub(crate) fn manifest(&self, run: &str) -> Value {
        serde_json::from_str(&self.read(&format!("{run}/manifest.json"))).unwrap()
    }

    pub(crate) fn edit_manifest(&self, run: &str, edit: impl FnOnce(&mut Value)) {
        let mut manifest = self.manifest(run);
        edit(&mut manifest);
        self.write(&format!("{run}/manifest.json"), manifest.to_string());
    }

    /// Breaks the checksum of up to `limit` records that contain `marker`. There must be such a record.
    pub(crate) fn corrupt_records(&self, run: &str, marker: &str, limit: usize) {
        let mut corrupted = 0;
        for file in self.journal_files(run) {
            let mut text = String::new();
            for line in fs::read_to_string(&file).unwrap().split_inclusive('\n') {
                if corrupted < limit && line.contains(marker) {
                    text += &with_last_digit_changed(line);
                    corrupted += 1;
                } else {
                    text += line;
                }
            }
            fs::write(file, text).unwrap();
        }
        assert!(corrupted > 0, "no record holds {marker}");
    }

    /// Returns a run's export in each format, so that two runs can be compared byte for byte.
    ///
    /// Each export must succeed, except the PGN of a run without games. Tests compare the results
    /// with `assert!(a == b)`, since `assert_eq!` would print every byte.
    #[track_caller]
    pub(crate) fn exports(&self, program: &str, run: &str) -> Vec<Vec<u8>> {
        let mut exports = Vec::new();
        for format in ["csv", "json", "parquet", "pgn"] {
            let line = format!("{program} export --dir {run} --format {format}");
            let Output { status, stdout, stderr } = self.command(&line).output().unwrap();

            let message = String::from_utf8_lossy(&stderr);
            let has_no_games = format == "pgn" && message.contains("this run has no games");
            let has_succeeded = status.success() && !stdout.is_empty();
            assert!(has_succeeded || has_no_games, "{line}: {message}");
            exports.push(stdout);
        }
        exports
    }

    /// Runs a command until `run` has gained `new_records` records, and then ends it with `signal`.
    ///
    /// Fails if the command finishes first, because then no interruption was tested.
    #[track_caller]
    pub(crate) fn interrupt_after(
        &self,
        line: &str,
        run: &str,
        new_records: usize,
        signal: Signal,
    ) {
        let target = self.record_count(run) + new_records;
        let mut running = self.spawn(line);
        wait_until("more is stored", || self.record_count(run) >= target || running.has_exited());

        let code = running.end_with(signal);
        let expected = if signal == Signal::Kill { None } else { Some(130) };
        assert_eq!(code, expected, "{line} was not interrupted: {}", self.spawned_log());
        self.assert_nothing_runs();
    }
}

fn with_last_digit_changed(line: &str) -> String {
    let index = line.rfind(|c: char| c.is_ascii_digit()).unwrap();
    let digit = if line[index..].starts_with('1') { '2' } else { '1' };
    format!("{}{digit}{}", &line[..index], &line[index + 1..])
}
