//! One start of the index, as tables show it.

use mbi_positions::Sp;
use mbi_records::{Budget, Line, Reading, Wdl};
use mbi_stats::{Placing, RankBy};
use mbi_uci::Move;

use crate::base::consensus::ConsensusRow;
use crate::base::entry::Entry;
use crate::base::row::row;
use crate::results::maker::Maker;
use crate::results::moves::summary::MovesSummary;

/// All that is known of one start.
pub(crate) struct RankedSearch<'a> {
    pub(crate) sp: Sp,
    pub(crate) nodes: Option<Budget>,
    pub(crate) cut_short: Option<bool>,
    pub(crate) rank_by: RankBy,
    /// The line that the reading picks.
    pub(crate) line: Option<&'a Line>,
    pub(crate) placing: Option<Placing>,
    pub(crate) ranked: usize,
    pub(crate) maker: &'a Maker,
    pub(crate) moves: Option<&'a MovesSummary>,
    pub(crate) agreed: Option<&'a ConsensusRow>,
}

fn wdl(line: Option<&Line>) -> Option<Wdl> {
    line?.wdl
}

row! {
    /// One start of the index. Its fields are the columns of the exported table.
    #[derive(Debug, Clone, PartialEq)]
    pub struct IndexRow from RankedSearch { sp, nodes, cut_short, rank_by, line, placing, ranked, maker, moves, agreed } {
        /// The start.
        sp: Sp = sp;
        /// Its back rank.
        setup: String = sp.setup().into();
        /// Its FEN, with castling rights as the rooks' files.
        fen: String = sp.fen();
        /// Centipawns from White's side. A mate score, or a search without a reading, has none.
        eval_cp: Option<i32> = line.and_then(|line| line.score.cp());
        /// Its place from 1, the most balanced. Ties share the mean.
        rank: Option<f64> = placing.map(|placing| placing.rank);
        /// The index, from 100 for the most balanced to 0. A start alone has none.
        mbi: Option<u8> = placing.and_then(|placing| placing.mbi);
        /// The budget, unless a table leaves it unsaid.
        nodes: Option<Budget> = nodes;
        /// The depth of the line that the reading picks.
        depth: Option<u32> = line.map(|line| line.depth).filter(|depth| *depth > 0);
        /// The nodes searched when the engine printed that line.
        line_nodes: Option<u64> = line.map(|line| line.nodes).filter(|nodes| *nodes > 0);
        /// Whether the node limit cut that line's iteration off.
        cut_short: Option<bool> = cut_short;
        /// White's wins in 1,000 games, by the engine's estimate.
        win: Option<u16> = wdl(line).map(|wdl| wdl.win);
        /// Draws in 1,000 games.
        draw: Option<u16> = wdl(line).map(|wdl| wdl.draw);
        /// White's losses in 1,000 games.
        loss: Option<u16> = wdl(line).map(|wdl| wdl.loss);
        /// The variation in UCI moves.
        pv: String = line.map(|line| line.pv.clone()).unwrap_or_default();
        /// The engine's name, or for a table the name and the hash of its file.
        engine: String = maker.engine.clone();
        /// The engine's search fingerprint.
        fingerprint: String = maker.fingerprint.clone();
        /// The rule that picked the line.
        reading: Option<Reading> = maker.reading;
        /// How many starts were ranked: the index is "of" this many.
        ranked: usize = ranked;
        /// What the ranks go by.
        rank_by: RankBy = rank_by;
        /// The size of the engine's hash table in megabytes. Another size gives other values.
        hash_mb: Option<u32> = maker.hash_mb;
        /// Any further engine options, as in `Slow Mover=50, Style=3`.
        options: String = maker.options.clone();
        /// The best of the rated first moves, which need not be the first of `pv`.
        best_move: Option<Move> = moves.and_then(MovesSummary::best_move);
        /// How many of those are good. If all are, there may be more.
        good_moves: Option<usize> = moves.map(|found| found.good_count());
        /// How many moves are rated.
        moves_lines: Option<u32> = moves.map(|found| found.lines);
        /// The budget of the search for first moves.
        moves_nodes: Option<Budget> = moves.map(|found| found.nodes);
        /// The name of its engine.
        moves_engine: Option<String> = moves.map(|found| found.engine.clone());
        /// The mean of several searches in centipawns, where the index has a [consensus](crate::Consensus).
        consensus_cp: Option<f64> = agreed.map(|own| own.consensus_cp);
        /// That mean ranked from 100 for the most balanced to 0. It is not the MBI.
        consensus: Option<u8> = agreed.map(|own| own.consensus);
        /// The low end of the range that should hold a deeper search's index four times in five.
        consensus_low: Option<u8> = agreed.map(|own| own.consensus_low);
        /// Its high end.
        consensus_high: Option<u8> = agreed.map(|own| own.consensus_high);
    }
}

impl From<&IndexRow> for Entry {
    fn from(row: &IndexRow) -> Self {
        let IndexRow { sp, nodes, eval_cp, mbi, consensus, draw, .. } = *row;
        Self { mbi, consensus, draws: draw, ..Self::new(sp.into(), nodes, eval_cp) }
    }
}
