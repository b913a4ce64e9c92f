//! The short answer of `show`, which fits a terminal of 80 columns by 24 lines.

use std::io::{self, Write};

use chess960_balance::{
    Sp,
    consensus::ConsensusRow,
    index::{IndexRow, RankBy},
    method,
    moves::Advice,
    runs::Part,
};
use mbi_cli::text::{
    board_beside, centipawns, paragraph, summarise_origins, undefended_pawns, value_at,
    write_castlings, write_labelled,
};

use super::StartReport;

/// The length of the best line that fits beside the board.
const PLIES_SHOWN: usize = 6;
/// White's two castlings come first in `Facts::castling`. Black's are the same moves on the eighth
/// rank.
const WHITE_CASTLINGS: usize = 2;

/// Writes the short answer. If details follow, it has Black's castlings too, and leaves the sources
/// to the details.
pub(super) fn write(
    out: &mut dyn Write,
    report: &StartReport<'_>,
    details_follow: bool,
) -> io::Result<()> {
    let row = report.row;
    write_verdict(out, report)?;
    writeln!(out, "{}\n", board_beside(row.sp.into(), &panel_beside_board(report)))?;

    let castlings = report.facts.castling.as_slice();
    write_castlings(out, if details_follow { castlings } else { &castlings[..WHITE_CASTLINGS] })?;
    write_labelled(out, "FEN", &row.fen)?;
    if !details_follow {
        write_labelled(out, "Source", &format!("{} (see --details)", describe_sources(report)))?;
    }
    writeln!(out, "\n{}", paragraph(&report.values.provenance().limits))
}

fn write_verdict(out: &mut dyn Write, report: &StartReport<'_>) -> io::Result<()> {
    writeln!(out, "{}", paragraph(&report.index.sentence(report.row)))?;
    if report.full_budget_cp.is_some() {
        let value = centipawns(report.full_budget_cp);
        let nodes = method::INDEX_NODES;
        writeln!(
            out,
            "At the method's full {nodes} nodes, one built-in search gives {value} cp for White."
        )?;
    }
    writeln!(out)
}

fn panel_beside_board(report: &StartReport<'_>) -> Vec<(&'static str, String)> {
    let row = report.row;
    let mut panel = Vec::new();
    if let Some(consensus) = report.index.consensus()
        && let Some(consensus_row) = consensus.get(row.sp)
    {
        panel.push(("Consensus", describe_consensus(consensus_row)));
    }
    if let Some(mbi) = describe_mbi(row) {
        panel.push(("MBI", mbi));
    }
    panel.push(("Value", describe_value(row)));
    if let Some(advice) = &report.advice {
        panel.push(("Good moves", list_good_moves(advice)));
        panel.push(("Best line", advice.best_line.beginning(PLIES_SHOWN).to_string()));
    }
    panel.push(("Undefended", undefended_pawns(&report.facts)));
    if let Some(user_run) = &report.user_run {
        panel.push(("Your run", describe_value(user_run.row)));
    }
    panel
}

/// Says what a higher number means on a scale from 0 to 100.
pub(super) fn scale_meaning(rank_by: RankBy) -> &'static str {
    if rank_by == RankBy::Distance { "higher is fairer" } else { "higher is better for Black" }
}

fn describe_consensus(row: &ConsensusRow) -> String {
    let ConsensusRow { consensus, consensus_low, consensus_high, rank_by, .. } = *row;
    let meaning = scale_meaning(rank_by);
    format!("{consensus} of 100 (range {consensus_low}-{consensus_high}); {meaning}")
}

fn describe_mbi(row: &IndexRow) -> Option<String> {
    let mbi = row.mbi?;
    let meaning = scale_meaning(row.rank_by);
    Some(match row.ranked {
        Sp::COUNT => format!("{mbi} of 100; {meaning}"),
        ranked => format!("{mbi} of 100 among {ranked} starts; {meaning}"),
    })
}

/// Formats a start's value with its budget, or says why the start has no value.
pub(super) fn describe_value(row: &IndexRow) -> String {
    if row.eval_cp.is_none() {
        return "none, because the engine gave a mate score or no reading".into();
    }
    value_at(row.eval_cp, row.nodes)
}

fn list_good_moves(advice: &Advice) -> String {
    let moves: Vec<_> = advice.good_moves.iter().map(|good_move| good_move.san()).collect();
    let list = moves.join(", ");
    if advice.may_be_more { format!("{list} and perhaps more") } else { list }
}

fn describe_sources(report: &StartReport<'_>) -> String {
    let mut parts = Vec::new();
    for (part, source) in &report.sources {
        let name = match part {
            Part::Consensus => "consensus",
            Part::Moves => "moves",
            _ => "value",
        };
        parts.push((name, source));
    }
    summarise_origins(&parts)
}
