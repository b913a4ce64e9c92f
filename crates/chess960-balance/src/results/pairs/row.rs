//! One pair at one stage, as tables show it.

use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, Line, Reading};
use mbi_schedule::{Band, Confidence, Side};
use serde::Serializer;

use crate::base::error::Result;
use crate::base::row::row;
use crate::results::maker::Maker;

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
    pub(crate) maker: &'a Maker,
}

row! {
    /// One pair at one stage. Its fields are the columns of the encyclopedia.
    #[derive(Debug, Clone, PartialEq, Eq)]
    pub struct PairRow from StagedSearch { pair, stage, nodes, value, line, last_stage, verified_nodes, maker } {
        /// White's rank.
        white_sp: Sp = pair.white();
        /// Black's rank.
        black_sp: Sp = pair.black();
        /// White's pieces from the a-file.
        white_setup: String = pair.white().setup().into();
        /// Black's pieces from the a-file, in upper case too.
        black_setup: String = pair.black().setup().into();
        /// The pair with both ranks reversed, whose value may differ.
        mirror_twin: Pair = pair.twin();
        /// The stage from 0, which tables write `S0`, `S1`, ….
        #[serde(serialize_with = "serialize_stage")]
        stage: usize = stage, column_text = stage_name;
        /// The stage's budget, unless a table leaves it unsaid.
        nodes: Option<Budget> = nodes;
        /// Centipawns from White's side. A mate score, or a search without a reading, has none.
        eval_cp: Option<i32> = value;
        /// The depth of the line that the reading picks.
        depth: Option<u32> = line.map(|line| line.depth).filter(|depth| *depth > 0);
        /// Who is better.
        side: Option<Side> = value.map(Side::of);
        /// By how much.
        band: Option<Band> = value.map(Band::of);
        /// How deep the stage is on this run's ladder.
        confidence: Confidence = Confidence::of(last_stage, stage);
        /// The variation in UCI moves.
        pv: String = line.map(|line| line.pv.clone()).unwrap_or_default();
        /// The FEN, with castling rights as the rooks' files.
        fen: String = pair.fen();
        /// The engine's name, or for a table the name and the hash of its file.
        engine: String = maker.engine.clone();
        /// The engine's search fingerprint.
        fingerprint: String = maker.fingerprint.clone();
        /// The rule that picked the line.
        reading: Option<Reading> = maker.reading;
        /// The budget from which this run calls a pair verified.
        verified_nodes: Budget = verified_nodes;
        /// The size of the engine's hash table in megabytes. Another size gives other values.
        hash_mb: Option<u32> = maker.hash_mb;
        /// Any further engine options, as in `Slow Mover=50, Style=3`.
        options: String = maker.options.clone();
        /// White's wins in 1,000 games, by the engine's estimate.
        win: Option<u16> = line.and_then(|line| Some(line.wdl?.win));
        /// Draws in 1,000 games.
        draw: Option<u16> = line.and_then(|line| Some(line.wdl?.draw));
        /// White's losses in 1,000 games.
        loss: Option<u16> = line.and_then(|line| Some(line.wdl?.loss));
    }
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
