//! The files that a report offers for download.
//!
//! A page that is opened from `file://` may neither read the files beside it nor have the browser
//! save them, so a link to a text file would only display it. For such a file the report carries a
//! *copy* inside a script, which the page can load and save.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};

use crate::file::ReportFile;

/// The extensions of the files that a browser displays instead of saving them.
const SHOWN_AS_TEXT: [&str; 3] = [".json", ".epd", ".pgn"];

/// The size limit of a copy. A larger download has no copy, and opens in a tab of its own.
const MAX_COPY_BYTES: usize = 4_000_000;

/// The heading under which a download is listed. The variants are in the order of the page.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// The values and rankings.
    Results,
    /// Lists of positions for engine matches.
    Books,
    /// Rated moves, and games.
    MovesAndGames,
    /// The searches that the consensus combines, in the order in which `mbi-eval combine` takes
    /// them.
    ConsensusSources,
    /// Further data behind the pages.
    Background,
}

impl Topic {
    pub(crate) fn heading(self) -> &'static str {
        match self {
            Self::Results => "Results",
            Self::Books => "Opening books",
            Self::MovesAndGames => "Moves and games",
            Self::ConsensusSources => "The searches in the consensus",
            Self::Background => "Further data",
        }
    }
}

/// One entry in a report's list of downloads.
#[derive(Debug, Clone)]
pub struct DownloadInfo {
    /// The text of the link, which says what the file holds.
    pub label: String,
    /// Small print below the link. It may be empty.
    pub remark: String,
    /// The heading under which the file is listed.
    pub topic: Topic,
    /// The file's size.
    pub bytes: u64,
    /// The file's name, relative to the entry page.
    pub file: String,
    /// The file's contents, if the report is to carry a copy. `max_copy_bytes` tells which files
    /// should have one.
    pub copy: Option<Vec<u8>>,
}

impl DownloadInfo {
    /// Returns the largest size at which a file of this name gets a copy, or `None` if browsers
    /// save such a file without one.
    pub fn max_copy_bytes(file: &str) -> Option<usize> {
        let needs_copy = SHOWN_AS_TEXT.iter().any(|extension| file.ends_with(extension));
        if needs_copy { Some(MAX_COPY_BYTES) } else { None }
    }

    /// Formats the file's size, such as `48 kB`.
    pub(crate) fn size(&self) -> String {
        let kilobytes = self.bytes.div_ceil(1000);
        if kilobytes < 1000 {
            format!("{kilobytes} kB")
        } else {
            format!("{:.1} MB", kilobytes as f64 / 1000.0)
        }
    }

    /// Returns the script that holds the copy as gzip in base64, if there is a copy.
    pub(crate) fn copy_script(&self) -> Option<ReportFile> {
        let copy = self.copy.as_ref()?;
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(copy).expect("writing to memory does not fail");
        let gzipped = encoder.finish().expect("writing to memory does not fail");
        Some(ReportFile::data_script(format!("{}.js", self.file), &BASE64_STANDARD.encode(gzipped)))
    }
}
