//! The row of one pair in the encyclopedia, which is the table of all explored pairs.

use mbi_dataset::Column;
use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, Line, Reading};
use mbi_schedule::{Band, Confidence, Side, Standing};
use serde::{Serialize, Serializer};

use crate::base::row::{Row, cell, text_cell};
use crate::results::engine_info::EngineInfo;

/// Everything that is known about one pair at one stage, from which its [`PairRow`] is built.
pub(super) struct PairRowInputs<'a> {
    pub(super) standing: Standing<Pair>,
    pub(super) nodes: Option<Budget>,
    /// The line that the reading picks.
    pub(super) line: Option<Line>,
    pub(super) last_stage: usize,
    pub(super) verified_nodes: Budget,
    pub(super) engine_info: &'a EngineInfo,
}

/// One pair at one stage. The fields are the columns of the exported table, the encyclopedia.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PairRow {
    /// The number of White's back rank.
    pub white_sp: Sp,
    /// The number of Black's back rank.
    pub black_sp: Sp,
    /// White's pieces from the a-file.
    pub white_setup: String,
    /// Black's pieces from the a-file, in upper case too.
    pub black_setup: String,
    /// The pair with both back ranks reversed. Its value may differ, because castling is not
    /// mirrored.
    pub mirror_twin: Pair,
    /// The stage, counted from 0. Tables and JSON write it as `S0`, `S1` and so on.
    #[serde(serialize_with = "serialize_stage")]
    pub stage: usize,
    /// The stage's budget. A user's table may not state it.
    pub nodes: Option<Budget>,
    /// The value in centipawns from White's side. It is `None` for a mate score, and for a search
    /// that gave no line.
    pub eval_cp: Option<i32>,
    /// The depth of the engine's line that counts as the result. `reading` says which line that is.
    pub depth: Option<u32>,
    /// The side that is better, or `even`.
    pub side: Option<Side>,
    /// The size of the edge: `even`, `slight`, `clear` or `large`.
    pub band: Option<Band>,
    /// How deep the stage is in this run: `screened` for the first, `verified` for the last or
    /// beyond, and `probed` in between.
    pub confidence: Confidence,
    /// The principal variation, in UCI moves.
    pub pv: String,
    /// The FEN, with castling rights written as the rooks' files.
    pub fen: String,
    /// The engine's name, or for a table the name and the hash of its file.
    pub engine: String,
    /// The engine's search fingerprint.
    pub fingerprint: String,
    /// The rule that picked the line.
    pub reading: Option<Reading>,
    /// The smallest budget at which this run calls a pair verified.
    pub verified_nodes: Budget,
    /// The size of the engine's hash table in megabytes. A different size gives different values.
    pub hash_mb: Option<u32>,
    /// Any further engine options, as in `Slow Mover=50, Style=3`.
    pub options: String,
    /// White's wins in 1,000 games, by the engine's estimate.
    pub win: Option<u16>,
    /// The draws in 1,000 games, by the engine's estimate.
    pub draw: Option<u16>,
    /// White's losses in 1,000 games, by the engine's estimate.
    pub loss: Option<u16>,
}

impl PairRow {
    pub(super) fn new(inputs: PairRowInputs) -> Self {
        let PairRowInputs { standing, nodes, line, last_stage, verified_nodes, engine_info } =
            inputs;
        let Standing { item: pair, stage, value, .. } = standing;
        let wdl = line.as_ref().and_then(|line| line.wdl);
        Self {
            white_sp: pair.white(),
            black_sp: pair.black(),
            white_setup: pair.white().setup().into(),
            black_setup: pair.black().setup().into(),
            mirror_twin: pair.twin(),
            stage,
            nodes,
            eval_cp: value,
            // A line from a user's table has the depth 0 if the table does not state it.
            depth: line.as_ref().map(|line| line.depth).filter(|depth| *depth > 0),
            side: value.map(Side::of),
            band: value.map(Band::of),
            confidence: Confidence::of(last_stage, stage),
            pv: line.map(|line| line.pv).unwrap_or_default(),
            fen: pair.fen(),
            engine: engine_info.engine.clone(),
            fingerprint: engine_info.fingerprint.clone(),
            reading: engine_info.reading,
            verified_nodes,
            hash_mb: engine_info.hash_mb,
            options: engine_info.options.clone(),
            win: wdl.map(|wdl| wdl.win),
            draw: wdl.map(|wdl| wdl.draw),
            loss: wdl.map(|wdl| wdl.loss),
        }
    }

    /// Returns the pair.
    pub fn pair(&self) -> Pair {
        Pair::new(self.white_sp, self.black_sp)
    }
}

impl Row for PairRow {
    const COLUMNS: &[Column<Self>] = &[
        ("white_sp", |row| cell(row, |row| &row.white_sp)),
        ("black_sp", |row| cell(row, |row| &row.black_sp)),
        ("white_setup", |row| cell(row, |row| &row.white_setup)),
        ("black_setup", |row| cell(row, |row| &row.black_setup)),
        ("mirror_twin", |row| cell(row, |row| &row.mirror_twin)),
        ("stage", |row| text_cell(row.map(|row| stage_name(row.stage)))),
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

fn stage_name(stage: usize) -> String {
    format!("S{stage}")
}

fn serialize_stage<S: Serializer>(stage: &usize, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&stage_name(*stage))
}
