use std::{collections::BTreeMap, io::Write};

use askama::filters::urlencode;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use mbi_records::Reading;

use crate::{Candidate, ENTRY_PAGE, RealGames};

/// The endings of downloads that a browser shows in place of the page, when that is on the disk.
const SHOWN_AS_TEXT: [&str; 3] = [".json", ".epd", ".pgn"];

/// What a report says of itself: the engine, how to reproduce it, its limits and its downloads.
#[derive(Debug, Clone)]
pub struct About {
    pub(crate) engine: String,
    pub(crate) fingerprint: String,
    pub(crate) reading: Reading,
    pub(crate) networks: Vec<String>,
    pub(crate) options: String,
    pub(crate) is_method_engine: bool,
    pub(crate) commands: Vec<String>,
    pub(crate) commands_note: Option<String>,
    pub(crate) notes: Vec<String>,
    pub(crate) limits: String,
    pub(crate) credit: String,
    pub(crate) downloads: Vec<(String, String)>,
    pub(crate) candidates: Option<Vec<Candidate>>,
    pub(crate) source: String,
    pub(crate) linked: Option<String>,
    pub(crate) real_games: Option<RealGames>,
    /// Downloads by name, as gzip in base64.
    pub(crate) copies: BTreeMap<String, String>,
}

impl About {
    /// A report carries no copy of a larger download, which then opens in a tab of its own.
    pub const MAX_COPY_BYTES: u64 = 4_000_000;

    /// For results of the engine with this name and search fingerprint, under `reading`.
    pub fn new(
        engine: impl Into<String>,
        fingerprint: impl Into<String>,
        reading: Reading,
    ) -> Self {
        Self {
            engine: engine.into(),
            fingerprint: fingerprint.into(),
            reading,
            networks: Vec::new(),
            options: String::new(),
            is_method_engine: false,
            commands: Vec::new(),
            commands_note: None,
            notes: Vec::new(),
            limits: String::new(),
            credit: String::new(),
            downloads: Vec::new(),
            candidates: None,
            source: String::new(),
            linked: None,
            real_games: None,
            copies: BTreeMap::new(),
        }
    }

    /// Adds networks that the engine loads.
    pub fn with_networks(mut self, networks: impl IntoIterator<Item: Into<String>>) -> Self {
        self.networks.extend(networks.into_iter().map(Into::into));
        self
    }

    /// Sets the engine's options, such as `Hash=256`.
    pub fn with_options(mut self, options: impl Into<String>) -> Self {
        self.options = options.into();
        self
    }

    /// Sets whether the engine searches as the method's Stockfish 17.1. The default is no.
    pub fn with_method_engine(mut self, is_method_engine: bool) -> Self {
        self.is_method_engine = is_method_engine;
        self
    }

    /// Adds commands that reproduce the results, already quoted for a shell.
    pub fn with_commands(mut self, commands: impl IntoIterator<Item: Into<String>>) -> Self {
        self.commands.extend(commands.into_iter().map(Into::into));
        self
    }

    /// Sets a plain word on what those commands do not give.
    pub fn with_commands_note(mut self, note: impl Into<Option<String>>) -> Self {
        self.commands_note = note.into();
        self
    }

    /// Adds notes to show with the numbers, such as that they are only a preview.
    pub fn with_notes(mut self, notes: impl IntoIterator<Item: Into<String>>) -> Self {
        self.notes.extend(notes.into_iter().map(Into::into));
        self
    }

    /// Sets the paragraph on what the numbers cannot say.
    pub fn with_limits(mut self, limits: impl Into<String>) -> Self {
        self.limits = limits.into();
        self
    }

    /// Sets the paragraph that credits the method's author.
    pub fn with_credit(mut self, credit: impl Into<String>) -> Self {
        self.credit = credit.into();
        self
    }

    /// Sets the starts that the page draws from, in order of number. Without them it only checks events.
    pub fn with_candidates(mut self, candidates: impl Into<Option<Vec<Candidate>>>) -> Self {
        self.candidates = candidates.into();
        self
    }

    /// Sets where the candidates' values come from, as an event file states it.
    pub fn with_source(mut self, source: impl Into<String>) -> Self {
        self.source = source.into();
        self
    }

    /// Links to a report of the other kind, whose folder lies at this relative path, such as `pairs`
    /// or `..`.
    pub fn with_linked_report(mut self, folder: Option<&str>) -> Self {
        let encoded = folder.and_then(|folder| urlencode(folder).ok());
        self.linked = encoded.map(|folder| format!("./{folder}/{ENTRY_PAGE}"));
        self
    }

    /// Sets the real games that the values were tested on.
    pub fn with_real_games(mut self, games: impl Into<Option<RealGames>>) -> Self {
        self.real_games = games.into();
        self
    }

    /// Adds a link to a file that the caller writes, named relative to the entry page.
    pub fn with_download(mut self, label: impl Into<String>, file: impl Into<String>) -> Self {
        self.downloads.push((label.into(), file.into()));
        self
    }

    /// Whether the report should carry a copy of a download of this name and size. A page on the disk
    /// may neither read the files beside it nor have the browser save them.
    pub fn wants_copy_of(file: &str, bytes: u64) -> bool {
        bytes <= Self::MAX_COPY_BYTES && SHOWN_AS_TEXT.iter().any(|ending| file.ends_with(ending))
    }

    /// Has the report carry a copy of a download. See [`About::wants_copy_of`].
    pub fn with_copy(mut self, file: impl Into<String>, contents: &[u8]) -> Self {
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        let packed = packer.write_all(contents).and_then(|()| packer.finish());
        let packed = packed.expect("writing to memory does not fail");
        self.copies.insert(file.into(), BASE64_STANDARD.encode(packed));
        self
    }
}
