//! What a report knows of each start, in small files that a page loads when it needs them.
//! `parts.js` has the same shapes as JavaScript types.

use std::{collections::BTreeMap, ops::Range};

use mbi_positions::{Pair, Sp};
use mbi_records::{Game, GameResult, Line, Wdl};
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    About, FirstMoves, IllegalMove, OtherSearch, ReportFile, StartConsensus, moves::Listed,
    steps::Board,
};

/// A part holds the starts of this many ranks of White. With all replies, it then has about 250 kB.
const RANKS_IN_A_PART: usize = 24;

/// What is known of one start.
#[derive(Default)]
pub(crate) struct Known<'a> {
    pub(crate) line: Option<&'a Line>,
    pub(crate) moves: Option<&'a FirstMoves>,
    playouts: Vec<&'a Game>,
    pub(crate) facts: Facts<'a>,
}

/// What goes to the page as it is.
#[derive(Default, Serialize)]
pub(crate) struct Facts<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) standing: Option<Standing<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) search: Option<&'a OtherSearch>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_given_up: bool,
    /// White's wins, draws and losses in real games.
    #[serde(skip_serializing_if = "Option::is_none")]
    results: Option<[u32; 3]>,
}

/// A start's place in an index.
#[derive(Serialize)]
pub(crate) struct Standing<'a> {
    pub(crate) place: Option<String>,
    pub(crate) mbi: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) full_budget_cp: Option<i32>,
    pub(crate) consensus: Option<&'a StartConsensus>,
    pub(crate) sentence: &'a str,
}

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Variation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Listed<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    playouts: Vec<Playout>,
    #[serde(flatten)]
    facts: &'a Facts<'a>,
}

#[derive(Serialize)]
struct Variation {
    score: String,
    depth: u32,
    wdl: Option<Wdl>,
    steps: String,
}

#[derive(Serialize)]
struct Playout {
    nodes: String,
    ending: String,
    steps: String,
}

#[derive(Serialize)]
struct Part<'a, G> {
    starts: BTreeMap<Pair, Entry<'a>>,
    grids: G,
}

pub(crate) struct Parts<'a>(Vec<BTreeMap<Pair, Known<'a>>>);

impl<'a> Parts<'a> {
    pub(crate) fn new(about: &'a About) -> Self {
        let mut parts = Self((0..Sp::COUNT / RANKS_IN_A_PART).map(|_| BTreeMap::new()).collect());
        for (start, game) in &about.playouts {
            parts.of(*start).playouts.push(game);
        }
        for (start, results) in about.real_games.iter().flat_map(|games| &games.results) {
            parts.of(*start).facts.results = Some(*results);
        }
        parts
    }

    pub(crate) fn of(&mut self, start: Pair) -> &mut Known<'a> {
        self.0[usize::from(start.white().number()) / RANKS_IN_A_PART].entry(start).or_default()
    }

    /// The files. `grids_of` gives what a part holds beside its starts, for its ranks of White.
    pub(crate) fn render<G: Serialize>(
        &self,
        grids_of: impl Fn(Range<usize>) -> G + Sync,
    ) -> Result<Vec<ReportFile>, IllegalMove> {
        let files = self.0.par_iter().enumerate().map(|(number, known)| {
            let starts = known.iter().map(|(start, known)| Ok((*start, known.entry(*start)?)));
            let grids = grids_of(number * RANKS_IN_A_PART..(number + 1) * RANKS_IN_A_PART);
            let part = Part { starts: starts.collect::<Result<_, _>>()?, grids };
            Ok(ReportFile::script(format!("part-{number:02}.js"), &part))
        });
        // PGN has files of its own, since a look-up does not need it.
        let of_pgn = self.0.iter().enumerate().filter_map(|(number, known)| {
            let games = known
                .iter()
                .filter_map(|(start, known)| Some((start.white().number(), &known.moves?.pgn)));
            let games = BTreeMap::from_iter(games);
            (!games.is_empty())
                .then(|| Ok(ReportFile::script(format!("pgn-{number:02}.js"), &games)))
        });
        // Of several errors, the first is given, whichever thread came upon its own first.
        files.collect::<Vec<_>>().into_iter().chain(of_pgn).collect()
    }
}

impl Known<'_> {
    fn entry(&self, start: Pair) -> Result<Entry<'_>, IllegalMove> {
        let board = || Board::new(start);
        let line = self.line.map(|line| {
            let (score, steps) = (line.score.to_string(), board().play_line(&line.pv)?);
            Ok(Variation { score, depth: line.depth, wdl: line.wdl, steps })
        });
        let playouts = self.playouts.iter().map(|game| {
            let steps =
                board().play(game.moves.iter().map(|(uci, score)| (uci.as_str(), *score)))?;
            Ok(Playout { nodes: game.spec.move_nodes().to_string(), ending: ending(game), steps })
        });
        Ok(Entry {
            line: line.transpose()?,
            moves: self.moves.map(|moves| moves.listed(&board())).transpose()?,
            playouts: playouts.collect::<Result<_, _>>()?,
            facts: &self.facts,
        })
    }
}

/// How a play-out ended, in words.
pub(crate) fn ending(game: &Game) -> String {
    match game.result {
        GameResult::Unfinished => format!("stopped at the {}", game.ending),
        result => format!("{result}, {}", game.ending),
    }
}
