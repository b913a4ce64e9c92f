//! The answer at a glance, which fits a terminal of 80 by 24.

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
    board_beside, centipawns, origins, paragraph, undefended_pawns, write_castlings, write_labelled,
};

use super::Answer;

/// As much of the best line as fits beside the board.
const PLIES_SHOWN: usize = 6;

pub(super) fn write(answer: &Answer<'_>, has_details: bool, out: &mut dyn Write) -> io::Result<()> {
    let row = answer.row;
    write_verdict(answer, out)?;
    writeln!(out, "{}\n", board_beside(row.sp.into(), &facts(answer)))?;
    // Black's castlings mirror White's.
    let castlings = if has_details { 4 } else { 2 };
    write_castlings(out, &answer.facts.castling[..castlings])?;
    write_labelled(out, "FEN", &row.fen)?;
    if !has_details {
        write_labelled(out, "Source", &format!("{} (see --details)", sources(answer)))?;
    }
    writeln!(out, "\n{}", paragraph(&answer.values.provenance().limits))
}

fn write_verdict(answer: &Answer<'_>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", paragraph(&answer.index.sentence(answer.row)))?;
    if answer.full_budget_cp.is_some() {
        let value = centipawns(answer.full_budget_cp);
        let nodes = method::INDEX_NODES;
        writeln!(
            out,
            "At the method's full {nodes} nodes, one built-in search gives {value} cp for White."
        )?;
    }
    writeln!(out)
}

fn facts(answer: &Answer<'_>) -> Vec<(&'static str, String)> {
    let row = answer.row;
    let mut facts = Vec::new();
    if let Some(agreed) = answer.index.consensus().and_then(|all| all.get(row.sp)) {
        facts.push(("Consensus", consensus(agreed)));
    }
    if let Some(mbi) = mbi(row) {
        facts.push(("MBI", format!("{mbi}; {}", top_of_scale(row.rank_by))));
    }
    facts.push(("Value", value(row)));
    if let Some(advice) = &answer.advice {
        facts.push(("Good moves", good_moves(advice)));
        facts.push(("Best line", advice.best_line.beginning(PLIES_SHOWN).to_string()));
    }
    facts.push(("Undefended", undefended_pawns(&answer.facts)));
    if let Some(own) = &answer.own_run {
        facts.push(("Your run", value(own.row)));
    }
    facts
}

/// What the top of a scale from 0 to 100 stands for.
pub(super) fn top_of_scale(rank_by: RankBy) -> &'static str {
    if rank_by == RankBy::Distance { "higher is fairer" } else { "higher is better for Black" }
}

fn consensus(row: &ConsensusRow) -> String {
    let ConsensusRow { consensus, consensus_low, consensus_high, rank_by, .. } = *row;
    format!(
        "{consensus} of 100 (range {consensus_low}-{consensus_high}); {}",
        top_of_scale(rank_by)
    )
}

fn mbi(row: &IndexRow) -> Option<String> {
    let mbi = row.mbi?;
    Some(match row.ranked {
        Sp::COUNT => format!("{mbi} of 100"),
        ranked => format!("{mbi} of 100 among {ranked} starts"),
    })
}

pub(super) fn value(row: &IndexRow) -> String {
    if row.eval_cp.is_none() {
        return "none, because the engine gave a mate score or no reading".into();
    }
    let budget = row.nodes.map(|nodes| format!(", at {nodes} nodes")).unwrap_or_default();
    format!("{} cp for White{budget}", centipawns(row.eval_cp))
}

fn good_moves(advice: &Advice) -> String {
    let good = Vec::from_iter(advice.good_moves.iter().map(|one| one.san())).join(", ");
    if advice.may_be_more { format!("{good} and perhaps more") } else { good }
}

fn sources(answer: &Answer<'_>) -> String {
    let parts = answer.sources.iter().map(|(part, source)| match part {
        Part::Consensus => ("consensus", source),
        Part::Moves => ("moves", source),
        _ => ("value", source),
    });
    origins(&Vec::from_iter(parts))
}
