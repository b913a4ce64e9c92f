//! The data files from which a page loads what the report knows of a start.
//!
//! The starts are split by White's back rank into 40 *parts*, named `part-NN.js`, so that a
//! look-up loads only one small file. The script `parts.js` loads these files. Its JSDoc types
//! describe the JSON that this module writes, so the two must change together.

use std::{collections::BTreeMap, ops::Range};

use mbi_positions::{Pair, Sp};
use mbi_records::{Game, Line, Wdl};
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    about::About,
    file::ReportFile,
    format,
    index::StartConsensus,
    moves::{FirstMoves, FirstMovesJson},
    pairs::OtherSearch,
    steps::{Board, IllegalMove},
};

/// How many of White's back ranks one part covers. A part has about 250 kB if it holds Black's
/// replies to every first move.
const BACK_RANKS_PER_PART: usize = 24;

/// Everything that the report knows of one start.
#[derive(Default)]
pub(crate) struct StartData<'a> {
    pub(crate) line: Option<&'a Line>,
    pub(crate) moves: Option<&'a FirstMoves>,
    playouts: Vec<&'a Game>,
    pub(crate) annotations: Annotations<'a>,
}

/// What the look-up says about a start besides its moves: its place in the ranking, a built-in
/// search, and the results of games. These fields are serialized as they are.
#[derive(Default, Serialize)]
pub(crate) struct Annotations<'a> {
    /// The start's scores and places. Only a report of starts has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) standing: Option<Standing<'a>>,
    /// A built-in search of the pair, which the pages show in place of the report's own search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) search: Option<&'a OtherSearch>,
    /// Whether a hunt (a search for a number of pairs with a wanted value) abandoned this pair
    /// early.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_given_up: bool,
    /// White's wins, draws and losses in real games.
    #[serde(skip_serializing_if = "Option::is_none")]
    results: Option<[u32; 3]>,
}

/// A start's MBI, consensus and verdict, with its places in the ranking.
#[derive(Serialize)]
pub(crate) struct Standing<'a> {
    /// A phrase with the start's place by each measure that ranks it, such as `shared place 12 of
    /// 960 by its MBI, and place 40 of 960 by the consensus`.
    pub(crate) place: Option<String>,
    pub(crate) mbi: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) full_budget_cp: Option<i32>,
    pub(crate) consensus: Option<&'a StartConsensus>,
    pub(crate) sentence: &'a str,
}

/// The contents of one `part-NN.js`.
#[derive(Serialize)]
struct PartJson<'a, G> {
    starts: BTreeMap<Pair, StartJson<'a>>,
    /// In a report of pairs, the searched values and the estimates of all the part's pairs, packed
    /// as [`crate::grid`] describes. In a report of starts it is `null`.
    grids: G,
}

/// A [`StartData`] whose lines are converted to the format of [`crate::steps`].
#[derive(Serialize)]
struct StartJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<LineJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<FirstMovesJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    playouts: Vec<PlayoutJson>,
    #[serde(flatten)]
    annotations: &'a Annotations<'a>,
}

/// The result of a start's own search.
#[derive(Serialize)]
struct LineJson {
    score: String,
    depth: u32,
    wdl: Option<Wdl>,
    /// The principal variation in the format of [`crate::steps`], such as `e4,e2.e4P e5,e5pe7.`.
    steps: String,
}

/// A play-out, which is one game of the engine against itself.
#[derive(Serialize)]
struct PlayoutJson {
    /// The node budget of each move, formatted for print, such as `300k`.
    nodes: String,
    /// How the game ended, in words.
    ending: String,
    /// The moves with their scores, in the format of [`crate::steps`].
    steps: String,
}

/// The starts of one part.
type PartStarts<'a> = BTreeMap<Pair, StartData<'a>>;

/// Collects the data of all starts, and renders it as parts.
pub(crate) struct Parts<'a>(Vec<PartStarts<'a>>);

impl<'a> Parts<'a> {
    /// Returns parts that hold the play-outs and the results of real games from `about`.
    pub(crate) fn new(about: &'a About) -> Self {
        let part_count = Sp::COUNT / BACK_RANKS_PER_PART;
        let mut parts = Self((0..part_count).map(|_| PartStarts::new()).collect());
        for (start, game) in &about.playouts {
            parts.start_mut(*start).playouts.push(game);
        }
        if let Some(games) = &about.real_games {
            for (start, results) in &games.results {
                parts.start_mut(*start).annotations.results = Some(*results);
            }
        }
        parts
    }

    /// Returns the data of `start`, and inserts empty data if there is none yet.
    pub(crate) fn start_mut(&mut self, start: Pair) -> &mut StartData<'a> {
        let part = usize::from(start.white().number()) / BACK_RANKS_PER_PART;
        self.0[part].entry(start).or_default()
    }

    /// Renders every part, and then the files of PGN.
    ///
    /// `grids_for` is called once for each part, with the numbers of White's back ranks in it, such
    /// as `24..48`. It returns the packed values of those pairs, or `()` in a report of starts.
    pub(crate) fn render<G: Serialize>(
        &self,
        grids_for: impl Fn(Range<usize>) -> G + Sync,
    ) -> Result<Vec<ReportFile>, IllegalMove> {
        let results: Vec<_> = self
            .0
            .par_iter()
            .enumerate()
            .map(|(number, starts)| {
                let whites = number * BACK_RANKS_PER_PART..(number + 1) * BACK_RANKS_PER_PART;
                render_part(number, starts, grids_for(whites))
            })
            .collect();
        // Look for errors only now, in order, so that the reported error does not depend on the
        // threads' timing.
        let mut files = results.into_iter().collect::<Result<Vec<_>, _>>()?;

        for (number, starts) in self.0.iter().enumerate() {
            files.extend(render_pgn(number, starts));
        }
        Ok(files)
    }
}

fn render_part(
    number: usize,
    starts: &PartStarts<'_>,
    grids: impl Serialize,
) -> Result<ReportFile, IllegalMove> {
    let mut part = PartJson { starts: BTreeMap::new(), grids };
    for (&start, data) in starts {
        part.starts.insert(start, data.to_json(start)?);
    }
    Ok(ReportFile::data_script(format!("part-{number:02}.js"), &part))
}

/// Renders the PGN of a part's first moves, if it has any. PGN has files of its own, because a
/// page needs it only when the reader saves it.
fn render_pgn(number: usize, starts: &PartStarts<'_>) -> Option<ReportFile> {
    let mut pgn_by_sp = BTreeMap::new();
    for (start, data) in starts {
        if let Some(moves) = data.moves {
            // Only a report of starts has first moves. Both sides have the same back rank there, so
            // White's number identifies the start.
            pgn_by_sp.insert(start.white().number(), &moves.pgn);
        }
    }
    if pgn_by_sp.is_empty() {
        return None;
    }
    Some(ReportFile::data_script(format!("pgn-{number:02}.js"), &pgn_by_sp))
}

impl StartData<'_> {
    fn to_json(&self, start: Pair) -> Result<StartJson<'_>, IllegalMove> {
        let line = self.line.map(|line| LineJson::new(start, line)).transpose()?;
        let moves = self.moves.map(|moves| moves.to_json(&Board::new(start))).transpose()?;
        let playouts = self
            .playouts
            .iter()
            .map(|game| PlayoutJson::new(start, game))
            .collect::<Result<_, _>>()?;
        Ok(StartJson { line, moves, playouts, annotations: &self.annotations })
    }
}

impl LineJson {
    fn new(start: Pair, line: &Line) -> Result<Self, IllegalMove> {
        let steps = Board::new(start).play_line(&line.pv)?;
        Ok(Self { score: line.score.to_string(), depth: line.depth, wdl: line.wdl, steps })
    }
}

impl PlayoutJson {
    fn new(start: Pair, game: &Game) -> Result<Self, IllegalMove> {
        let moves = game.moves.iter().map(|(uci, score)| (uci.as_str(), *score));
        let steps = Board::new(start).play(moves)?;
        Ok(Self { nodes: game.spec.move_nodes().to_string(), ending: format::ending(game), steps })
    }
}
