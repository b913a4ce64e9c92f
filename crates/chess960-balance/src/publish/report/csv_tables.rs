//! The CSV downloads of a report that no export format gives.
//!
//! Every cell is a number, a back rank or UCI moves, so none needs quoting.

use std::io::Write;

use crate::base::error::Result;
use crate::base::moves::Moves;
use crate::results::convergence::History;
use crate::results::searched::builtin_searches;
use crate::results::series::Series;
use crate::run::Run;

/// Writes a row for each reply to each first move of each start.
pub(super) fn write_replies(starts: &[Moves], out: &mut dyn Write) -> Result<()> {
    writeln!(out, "sp,first_move,first_move_cp,reply,reply_cp,nodes,line")?;
    for start in starts {
        for first_move in &start.moves {
            for reply in &first_move.replies {
                writeln!(
                    out,
                    "{},{},{},{},{},{},{}",
                    start.pair.white(),
                    first_move.first.uci(),
                    cell(first_move.eval_cp),
                    reply.first.uci(),
                    cell(reply.eval_cp),
                    reply.nodes.get(),
                    reply.pv.uci()
                )?;
            }
        }
    }
    Ok(())
}

/// Writes the values of one source of the consensus.
pub(super) fn write_source(source: &Series, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "sp,eval_cp")?;
    for (start, cp) in &source.numbers {
        writeln!(out, "{},{cp}", start.white())?;
    }
    Ok(())
}

/// Writes each start's final value and its values at smaller budgets, with a column such as
/// `cp_at_1000000` for each budget.
pub(super) fn write_history(history: &History, out: &mut dyn Write) -> Result<()> {
    write!(out, "sp,eval_cp")?;
    for nodes in &history.budgets {
        write!(out, ",cp_at_{}", nodes.get())?;
    }
    writeln!(out)?;

    for start in &history.starts {
        write!(out, "{},{}", start.sp, cell(start.final_cp))?;
        for &cp in &start.earlier_cp {
            write!(out, ",{}", cell(cp))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Writes the starts that were searched at the published method's full budget of 400M nodes. There
/// is no column for the MBI, because a place among only some of the starts would be mistaken for
/// the method's index.
pub(super) fn write_full_budget(run: &Run, out: &mut dyn Write) -> Result<()> {
    let nodes = run.default_budget();
    writeln!(out, "sp,setup,eval_cp,nodes,depth,pv")?;
    for search in run.searches_at(nodes)? {
        let Some(line) = &search.line else { continue };
        let sp = search.sp;
        let cp = cell(search.value());
        writeln!(out, "{sp},{},{cp},{},{},{}", sp.setup(), nodes.get(), line.depth, line.pv)?;
    }
    Ok(())
}

/// Writes the built-in searches that the pages show for pairs which the report's values lack.
pub(super) fn write_builtin_searches(out: &mut dyn Write) -> Result<()> {
    writeln!(out, "white_sp,black_sp,eval_cp,nodes")?;
    for (pair, search) in builtin_searches() {
        let cp = cell(search.eval_cp);
        writeln!(out, "{},{},{cp},{}", pair.white(), pair.black(), search.nodes.get())?;
    }
    Ok(())
}

/// Formats a value in centipawns. A missing value is an empty cell.
fn cell(value: Option<i32>) -> String {
    value.map(|cp| cp.to_string()).unwrap_or_default()
}
