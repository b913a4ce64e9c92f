//! What every report holds, whichever kind of start it is about.

use std::{collections::BTreeMap, io::Write};

use askama::filters::urlencode;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use mbi_positions::Pair;
use mbi_records::{Game, Reading};
use serde::Serialize;

use crate::{ENTRY_PAGE, RealGames, ReportFile, SelfPlay, Sources};

/// The endings of downloads that a browser shows in place of the page, when that is on the disk.
const SHOWN_AS_TEXT: [&str; 3] = [".json", ".epd", ".pgn"];
/// A report carries no copy of a larger download, which then opens in a tab of its own.
const MAX_COPY_BYTES: usize = 4_000_000;

/// What a report says of itself, and the games that test its values.
#[derive(Debug, Clone, Default)]
pub struct About {
    /// The engine's name.
    pub engine: String,
    /// Whether the values are from someone's table, which `engine` then names.
    pub is_table: bool,
    /// Whether the values are built in, as the estimates and the other searches of pairs are.
    pub is_builtin: bool,
    /// The title of the section that shows the values.
    pub heading: String,
    /// The engine's search fingerprint.
    pub fingerprint: String,
    /// The rule that picked each value.
    pub reading: Reading,
    /// The networks that the engine loads.
    pub networks: Vec<String>,
    /// The engine's options, such as `Hash=256`.
    pub options: String,
    /// Whether the engine searches as the method's Stockfish 17.1.
    pub is_method_engine: bool,
    /// The commands that reproduce the results, quoted for a shell.
    pub commands: Vec<String>,
    /// What those commands do not give.
    pub commands_note: Option<String>,
    /// Notes to show with the numbers, such as that they are only a preview.
    pub notes: Vec<String>,
    /// A paragraph on what the numbers cannot say.
    pub limits: String,
    /// Where each part comes from.
    pub sources: Sources,
    /// The files that the caller writes beside the pages.
    pub downloads: Vec<Offer>,
    /// The starts that the page of events draws from.
    pub pool: DrawPool,
    /// The relative path to a report of the other kind, such as `pairs` or `..`.
    pub linked_folder: Option<String>,
    /// The real games that the values were tested on.
    pub real_games: Option<RealGames>,
    /// The self-play that they were tested by.
    pub self_play: Option<SelfPlay>,
    /// The play-outs, each with its start.
    pub playouts: Vec<(Pair, Game)>,
}

impl About {
    pub(crate) fn downloads_by_topic(&self) -> BTreeMap<Topic, Vec<&Offer>> {
        let mut groups = BTreeMap::<Topic, Vec<&Offer>>::new();
        for offer in &self.downloads {
            groups.entry(offer.topic).or_default().push(offer);
        }
        groups
    }

    /// The command that computes the consensus from the downloads, if they hold its sources.
    pub(crate) fn consensus_command(&self) -> Option<String> {
        let sources = self.downloads_by_topic().remove(&Topic::ConsensusSources)?;
        let files = Vec::from_iter(sources.iter().map(|offer| offer.file.as_str()));
        Some(format!("mbi-eval combine {} -o consensus.csv", files.join(" ")))
    }

    pub(crate) fn linked_page(&self) -> Option<String> {
        let folder = urlencode(self.linked_folder.as_deref()?).ok()?;
        Some(format!("./{folder}/{ENTRY_PAGE}"))
    }
}

/// The headings of the downloads, in the order of the page.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// The values and rankings.
    Results,
    /// Lists of positions for engine matches.
    Books,
    /// Rated moves, and games.
    MovesAndGames,
    /// The searches that the consensus joins, in the order in which `combine` takes them.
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

/// A file that a report offers as a download.
#[derive(Debug, Clone)]
pub struct Offer {
    /// What it holds.
    pub label: String,
    /// Small print on its contents, which may be empty.
    pub remark: String,
    /// The heading under which it is listed.
    pub topic: Topic,
    /// Its size.
    pub bytes: u64,
    /// Its name, relative to the entry page.
    pub file: String,
    /// Its contents, if the report is to carry a copy. See [`Offer::room_for_copy`].
    pub copy: Option<Vec<u8>>,
}

impl Offer {
    /// The most bytes that a copy of a file of this name may have, if it needs one. A page on the
    /// disk may neither read the files beside it nor have the browser save them.
    pub fn room_for_copy(file: &str) -> Option<usize> {
        SHOWN_AS_TEXT.iter().any(|ending| file.ends_with(ending)).then_some(MAX_COPY_BYTES)
    }

    /// The size in words, such as `48 kB`.
    pub(crate) fn size(&self) -> String {
        match self.bytes.div_ceil(1000) {
            kilobytes @ ..1000 => format!("{kilobytes} kB"),
            kilobytes => format!("{:.1} MB", kilobytes as f64 / 1000.0),
        }
    }

    /// The script that holds the copy, as gzip in base64.
    pub(crate) fn script(&self) -> Option<ReportFile> {
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        let packed = packer.write_all(self.copy.as_ref()?).and_then(|()| packer.finish());
        let packed = BASE64_STANDARD.encode(packed.expect("writing to memory does not fail"));
        Some(ReportFile::script(format!("{}.js", self.file), &packed))
    }
}

/// A start's name, value, MBI and draws in 1,000 games, whether a draw takes it by default, and its
/// consensus. It is a list so that 100,000 of them fit on a page.
type PoolEntry = (String, i32, Option<u8>, Option<u16>, bool, Option<u8>);

/// What draws are made from. `candidates.js` has the same shape as a JavaScript type.
#[derive(Debug, Clone, Default, Serialize)]
pub struct DrawPool {
    /// The starts in order of number, unless there are too many for a page.
    pub candidates: Option<Vec<PoolEntry>>,
    /// A list of the filters that make a draw take the other starts too.
    pub default_lifted_by: serde_json::Value,
    /// Where the values of the default starts come from, as an event file states it.
    pub default_source: String,
    /// The same for all starts.
    pub source: String,
    /// The table that the values are from, with its credit.
    pub credit: Option<String>,
}
