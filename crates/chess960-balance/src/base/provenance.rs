//! Where a number comes from. Every label, credit and citation is made from this.

use std::{fmt, path::PathBuf};

/// The release whose built-in data this crate holds.
const DATA_VERSION: &str = env!("CARGO_PKG_VERSION");

/// The source of one part of an answer, such as its values or its moves. It prints as one line.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Provenance {
    /// Where the numbers are kept.
    pub origin: Origin,
    /// How they were made, such as the engine, the budget and the options. For a file, it is the file's
    /// name and hash.
    pub setting: String,
    /// What they cannot say, in a sentence or two.
    pub limits: String,
    /// How rough they are, for an index below the method's budget.
    pub preview_note: Option<String>,
    /// What a reader should know of them, such as that a table lacks some starts.
    pub notes: Vec<String>,
    /// For a user's file, one line on how it was read, such as which columns were taken.
    pub how_read: Option<String>,
}

/// Where some numbers are kept.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// In this crate.
    BuiltIn,
    /// In a run folder.
    Folder(PathBuf),
    /// Nowhere, as they were computed just now.
    Unstored,
    /// In a user's file.
    File(SourceFile),
}

/// A user's file that numbers were read from.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceFile {
    /// Its path, as it was given.
    pub path: PathBuf,
    /// The SHA-256 of its bytes, in hexadecimal.
    pub sha256: String,
    /// Its author and licence, if they were given.
    pub credit: Option<String>,
}

impl SourceFile {
    /// The file's name without its folders, which are no business of those who read a page or a sheet.
    pub(crate) fn name(&self) -> String {
        match self.path.file_name() {
            Some(name) if name != "-" => name.display().to_string(),
            _ => "standard input".into(),
        }
    }

    /// Enough of the hash to tell two versions of a file apart, for a label that is often repeated.
    pub(crate) fn short_hash(&self) -> &str {
        &self.sha256[..12]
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

    pub(crate) fn of_file(file: SourceFile, limits: &str) -> Self {
        let setting = file.to_string();
        Self::new(Origin::File(file), setting, limits)
    }

    /// The user's file that the numbers are from, if they are.
    pub fn file(&self) -> Option<&SourceFile> {
        match &self.origin {
            Origin::File(file) => Some(file),
            _ => None,
        }
    }

    /// The origin in a few words that can follow "from", such as `the built-in data`. A file has the
    /// beginning of its hash.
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

    /// The release whose built-in data the numbers are, if they are built in.
    pub fn data_version(&self) -> Option<&'static str> {
        (self.origin == Origin::BuiltIn).then_some(DATA_VERSION)
    }

    /// For a user's file, its name, its hash and any credit that was given.
    pub fn credit(&self) -> Option<String> {
        let file = self.file()?;
        Some(match &file.credit {
            Some(credit) => format!("{file}. {credit}"),
            None => file.to_string(),
        })
    }

    /// The setting with the version of any built-in data. It names no folder, so it can be published.
    pub fn versioned_setting(&self) -> String {
        match self.data_version() {
            Some(version) => format!("{}, built into release {version}", self.setting),
            None => self.setting.clone(),
        }
    }

    /// The versioned setting of some values, with that of their consensus if its origin is another.
    pub(crate) fn with_consensus_from(&self, consensus: Option<&Self>) -> String {
        let values = self.versioned_setting();
        match consensus.filter(|consensus| consensus.origin != self.origin) {
            Some(other) => format!("{values}; the consensus is from {}", other.versioned_setting()),
            None => values,
        }
    }
}

/// A part of an answer that has a source of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Part {
    /// The value of each start or pair, and what follows from those, such as the MBI.
    Values,
    /// The consensus.
    Consensus,
    /// The rated first moves and replies.
    Moves,
    /// The self-play games and the play-outs.
    Games,
    /// The estimates of pairs, the strengths of back ranks, and the searches that stand in for a pair
    /// which the values lack.
    Estimates,
}
