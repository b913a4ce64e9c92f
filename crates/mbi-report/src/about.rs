//! The input that reports of starts and reports of pairs have in common.

use std::collections::BTreeMap;

use askama::filters::urlencode;
use mbi_positions::Pair;
use mbi_records::{Game, Reading};

use crate::{
    download::{DownloadInfo, Topic},
    draw_pool::DrawPool,
    file::ENTRY_PAGE,
    games::{RealGames, SelfPlay},
    source::Sources,
};

/// Everything in a report besides its table of values (the engine's evaluations, in centipawns):
/// the engine, the credits, the downloads, and the games that test the values.
#[derive(Debug, Clone, Default)]
pub struct About {
    /// The engine's name, or the table's name if `is_table` is set.
    pub engine: String,
    /// Whether the values come from a user's table and not from a run.
    pub is_table: bool,
    /// Whether the values come from the data that is built into the programs. The estimates and the
    /// `other_searches` of pairs come from there whatever this says.
    pub is_builtin: bool,
    /// The title of the section that shows the values.
    pub heading: String,
    /// The hash of a few tiny test searches, which identifies the engine by how it searches.
    pub fingerprint: String,
    /// The rule that picked each value from the engine's output.
    pub reading: Reading,
    /// The neural networks that the engine loads.
    pub networks: Vec<String>,
    /// The engine's options, such as `Hash=256`.
    pub options: String,
    /// Whether the engine searches exactly like Stockfish 17.1, the engine of the published method.
    pub is_method_engine: bool,
    /// The commands that reproduce the results, quoted for a shell.
    pub commands: Vec<String>,
    /// A note on the results that `commands` do not reproduce.
    pub commands_note: Option<String>,
    /// Notes to show with the numbers, such as that they are only a preview.
    pub notes: Vec<String>,
    /// A paragraph on the limits of the numbers.
    pub limits: String,
    /// Where each part of the report comes from.
    pub sources: Sources,
    /// The files that the caller writes beside the pages.
    pub downloads: Vec<DownloadInfo>,
    /// The starts that the Events page draws from.
    pub pool: DrawPool,
    /// The relative path to the companion report (of pairs for a report of starts, and the
    /// reverse), such as `pairs` or `..`.
    pub linked_folder: Option<String>,
    /// The test of the values against real games.
    pub real_games: Option<RealGames>,
    /// The test of the values against the engine's self-play.
    pub self_play: Option<SelfPlay>,
    /// The play-outs (single games of the engine against itself), each with its start.
    pub playouts: Vec<(Pair, Game)>,
}

impl About {
    /// Groups the downloads under their headings, in the order of the page.
    pub(crate) fn downloads_by_topic(&self) -> BTreeMap<Topic, Vec<&DownloadInfo>> {
        let mut groups = BTreeMap::<Topic, Vec<&DownloadInfo>>::new();
        for download in &self.downloads {
            groups.entry(download.topic).or_default().push(download);
        }
        groups
    }

    /// Returns the command that computes the consensus from the downloads, if they include its
    /// sources.
    pub(crate) fn consensus_command(&self) -> Option<String> {
        let sources = self.downloads_by_topic().remove(&Topic::ConsensusSources)?;
        let files: Vec<_> = sources.iter().map(|download| download.file.as_str()).collect();
        Some(format!("mbi-eval combine {} -o consensus.csv", files.join(" ")))
    }

    /// Returns the relative address of the linked report's entry page.
    pub(crate) fn linked_page(&self) -> Option<String> {
        let folder = urlencode(self.linked_folder.as_deref()?).ok()?;
        Some(format!("./{folder}/{ENTRY_PAGE}"))
    }
}
