//! Where numbers come from. Every label, credit and citation is made from a [`Provenance`].

use std::{fmt, path::PathBuf};

/// The release whose built-in data this crate holds.
const DATA_VERSION: &str = env!("CARGO_PKG_VERSION");

/// The number of hexadecimal digits in a shortened SHA-256.
const SHORT_HASH_DIGITS: usize = 12;

/// The source of one part of an answer, such as its values or its moves. It prints as one line.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Provenance {
    /// Where the numbers are kept.
    pub origin: Origin,
    /// How the numbers were made, such as the engine, the budget and the options. For a file, this
    /// is the file's name and hash.
    pub setting: String,
    /// The caveat to show with the numbers, in a sentence or two.
    pub limits: String,
    /// A warning that the numbers are rough, for an index below the published method's budget.
    pub preview_note: Option<String>,
    /// Remarks for the reader, such as that a table lacks some starts.
    pub notes: Vec<String>,
    /// For a user's file, one line on how it was read, such as which columns were taken.
    pub how_read: Option<String>,
}

/// Where numbers are stored.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// In the data that is built into this crate.
    BuiltIn,
    /// In a run folder.
    Folder(PathBuf),
    /// Nowhere: the numbers were computed just now.
    Unstored,
    /// In a user's file.
    File(SourceFile),
}

/// A user's file that numbers were read from.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceFile {
    /// The file's path, as the user gave it.
    pub path: PathBuf,
    /// The SHA-256 of the file's bytes, in hexadecimal.
    pub sha256: String,
    /// The file's author and licence, if the user gave them.
    pub credit: Option<String>,
}

impl SourceFile {
    /// Returns the file's name without its folders, which must not appear on a published page.
    pub(crate) fn name(&self) -> String {
        match self.path.file_name() {
            Some(name) if name != "-" => name.display().to_string(),
            _ => "standard input".into(),
        }
    }

    /// Returns enough of the hash to tell two versions of a file apart, for use in short labels.
    pub(crate) fn short_hash(&self) -> &str {
        &self.sha256[..SHORT_HASH_DIGITS]
    }
}

impl fmt::Display for SourceFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, SHA-256 {}", self.name(), self.sha256)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn => f.write_str("built-in data"),
            Self::Folder(folder) => folder.display().fmt(f),
            Self::Unstored => f.write_str("computed now"),
            Self::File(_) => f.write_str("table"),
        }
    }
}

impl fmt::Display for Provenance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.origin, self.setting)
    }
}

impl Provenance {
    pub(crate) fn new(origin: Origin, setting: impl Into<String>, limits: &str) -> Self {
        Self {
            origin,
            setting: setting.into(),
            limits: limits.into(),
            preview_note: None,
            notes: Vec::new(),
            how_read: None,
        }
    }

    /// Creates the provenance of numbers that were read from a user's file.
    pub(crate) fn of_file(file: SourceFile, limits: &str) -> Self {
        let setting = file.to_string();
        Self::new(Origin::File(file), setting, limits)
    }

    /// Returns the user's file that the numbers were read from, if any.
    pub fn file(&self) -> Option<&SourceFile> {
        match &self.origin {
            Origin::File(file) => Some(file),
            _ => None,
        }
    }

    /// Returns the origin as a phrase that can follow "from", such as `the built-in data`. The
    /// phrase for a file includes the beginning of its hash.
    pub fn origin_name(&self) -> String {
        match &self.origin {
            Origin::BuiltIn => "the built-in data".into(),
            Origin::Folder(folder) => format!("the run {}", folder.display()),
            Origin::Unstored => "a search just now".into(),
            Origin::File(file) => {
                format!("the table {} (SHA-256 {})", file.name(), file.short_hash())
            }
        }
    }

    /// Returns the release that the numbers belong to, if they are built in.
    pub fn data_version(&self) -> Option<&'static str> {
        (self.origin == Origin::BuiltIn).then_some(DATA_VERSION)
    }

    /// Returns the name, the hash and any credit of the user's file that the numbers come from.
    pub fn credit(&self) -> Option<String> {
        let file = self.file()?;
        Some(match &file.credit {
            Some(credit) => format!("{file}. {credit}"),
            None => file.to_string(),
        })
    }

    /// Returns the setting, followed by the release if the numbers are built in. The text names no
    /// folder, so it is safe to publish.
    pub fn versioned_setting(&self) -> String {
        match self.data_version() {
            Some(version) => format!("{}, built into release {version}", self.setting),
            None => self.setting.clone(),
        }
    }

    /// Returns the versioned setting of some values, followed by the setting of their consensus if
    /// the consensus has a different origin.
    pub(crate) fn setting_with_consensus(&self, consensus: Option<&Self>) -> String {
        let setting = self.versioned_setting();
        match consensus {
            Some(consensus) if consensus.origin != self.origin => {
                format!("{setting}; the consensus is from {}", consensus.versioned_setting())
            }
            _ => setting,
        }
    }
}

/// A part of an answer that has a source of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Part {
    /// The value of each start or pair, and the figures derived from the values, such as the MBI.
    Values,
    /// The consensus.
    Consensus,
    /// The rated first moves and replies.
    Moves,
    /// The self-play games and the play-outs.
    Games,
    /// The estimates of pairs, the strengths of back ranks, and the built-in searches that are
    /// shown for pairs which the values do not cover.
    Estimates,
}
