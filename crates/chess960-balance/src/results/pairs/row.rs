//! One pair at one stage, as tables show it.

use mbi_dataset::{Cell, Column};
use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, Line, Reading};
use mbi_schedule::{Band, Confidence, Side};
use serde::{Serialize, Serializer};

use crate::base::error::Result;
use crate::base::row::{Row, cell};
use crate::results::engine_info::EngineInfo;

/// All that is known of one pair at one stage.
pub(crate) struct StagedSearch<'a> {
    pub(crate) pair: Pair,
    pub(crate) stage: usize,
    pub(crate) nodes: Option<Budget>,
    pub(crate) value: Option<i32>,
    /// The line that the reading picks.
    pub(crate) line: Option<&'a Line>,
    pub(crate) last_stage: usize,
    pub(crate) verified_nodes: Budget,
    pub(crate) engine_info: &'a EngineInfo,
}

/// One pair at one stage. Its fields are the columns of the encyclopedia.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PairRow {
    /// White's rank.
    pub white_sp: Sp,
    /// Black's rank.
    pub black_sp: Sp,
    /// White's pieces from the a-file.
    pub white_setup: String,
    /// Black's pieces from the a-file, in upper case too.
    pub black_setup: String,
    /// The pair with both ranks reversed, whose value may differ.
    pub mirror_twin: Pair,
    /// The stage from 0, which tables write `S0`, `S1`, ….
    #[serde(serialize_with = "serialize_stage")]
    pub stage: usize,
    /// The stage's budget, unless a table leaves it unsaid.
    pub nodes: Option<Budget>,
    /// Centipawns from White's side. A mate score, or a search without a reading, has none.
    pub eval_cp: Option<i32>,
    /// The depth of the line that the reading picks.
    pub depth: Option<u32>,
    /// Who is better.
    pub side: Option<Side>,
    /// By how much.
    pub band: Option<Band>,
    /// How deep the stage is on this run's ladder.
    pub confidence: Confidence,
    /// The variation in UCI moves.
    pub pv: String,
    /// The FEN, with castling rights as the rooks' files.
    pub fen: String,
    /// The engine's name, or for a table the name and the hash of its file.
    pub engine: String,
    /// The engine's search fingerprint.
    pub fingerprint: String,
    /// The rule that picked the line.
    pub reading: Option<Reading>,
    /// The budget from which this run calls a pair verified.
    pub verified_nodes: Budget,
    /// The size of the engine's hash table in megabytes. Another size gives other values.
    pub hash_mb: Option<u32>,
    /// Any further engine options, as in `Slow Mover=50, Style=3`.
    pub options: String,
    /// White's wins in 1,000 games, by the engine's estimate.
    pub win: Option<u16>,
    /// Draws in 1,000 games.
    pub draw: Option<u16>,
    /// White's losses in 1,000 games.
    pub loss: Option<u16>,
}

impl PairRow {
    pub(crate) fn new(figures: StagedSearch) -> Self {
        let StagedSearch {
            pair,
            stage,
            nodes,
            value,
            line,
            last_stage,
            verified_nodes,
            engine_info,
        } = figures;
        Self {
            white_sp: pair.white(),
            black_sp: pair.black(),
            white_setup: pair.white().setup().into(),
            black_setup: pair.black().setup().into(),
            mirror_twin: pair.twin(),
            stage,
            nodes,
            eval_cp: value,
            depth: line.map(|line| line.depth).filter(|depth| *depth > 0),
            side: value.map(Side::of),
            band: value.map(Band::of),
            confidence: Confidence::of(last_stage, stage),
            pv: line.map(|line| line.pv.clone()).unwrap_or_default(),
            fen: pair.fen(),
            engine: engine_info.engine.clone(),
            fingerprint: engine_info.fingerprint.clone(),
            reading: engine_info.reading,
            verified_nodes,
            hash_mb: engine_info.hash_mb,
            options: engine_info.options.clone(),
            win: line.and_then(|line| Some(line.wdl?.win)),
            draw: line.and_then(|line| Some(line.wdl?.draw)),
            loss: line.and_then(|line| Some(line.wdl?.loss)),
        }
    }
}

impl Row for PairRow {
    const COLUMNS: &[Column<Self>] = &[
        ("white_sp", |row| cell(row, |row| &row.white_sp)),
        ("black_sp", |row| cell(row, |row| &row.black_sp)),
        ("white_setup", |row| cell(row, |row| &row.white_setup)),
        ("black_setup", |row| cell(row, |row| &row.black_setup)),
        ("mirror_twin", |row| cell(row, |row| &row.mirror_twin)),
        ("stage", |row| {
            Cell::Text(row.map(|row| stage_name(&row.stage)).unwrap_or_default().into())
        }),
        ("nodes", |row| cell(row, |row| &row.nodes)),
        ("eval_cp", |row| cell(row, |row| &row.eval_cp)),
        ("depth", |row| cell(row, |row| &row.depth)),
        ("side", |row| cell(row, |row| &row.side)),
        ("band", |row| cell(row, |row| &row.band)),
        ("confidence", |row| cell(row, |row| &row.confidence)),
        ("pv", |row| cell(row, |row| &row.pv)),
        ("fen", |row| cell(row, |row| &row.fen)),
        ("engine", |row| cell(row, |row| &row.engine)),
        ("fingerprint", |row| cell(row, |row| &row.fingerprint)),
        ("reading", |row| cell(row, |row| &row.reading)),
        ("verified_nodes", |row| cell(row, |row| &row.verified_nodes)),
        ("hash_mb", |row| cell(row, |row| &row.hash_mb)),
        ("options", |row| cell(row, |row| &row.options)),
        ("win", |row| cell(row, |row| &row.win)),
        ("draw", |row| cell(row, |row| &row.draw)),
        ("loss", |row| cell(row, |row| &row.loss)),
    ];
}

fn stage_name(stage: &usize) -> String {
    format!("S{stage}")
}

fn serialize_stage<S: Serializer>(stage: &usize, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&stage_name(stage))
}

impl PairRow {
    /// The pair.
    pub fn pair(&self) -> Pair {
        Pair::new(self.white_sp, self.black_sp)
    }
}
