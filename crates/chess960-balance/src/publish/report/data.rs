//! The tables behind the pages that no export gives.

use std::{io::Write, iter};

use crate::base::error::Result;
use crate::base::moves::Moves;
use crate::results::convergence::History;
use crate::results::searched::builtin_searches;
use crate::results::series::Series;
use crate::run::Run;

/// A row for each reply. All cells are numbers or moves, so none needs quoting.
pub(super) fn write_replies(all: &[Moves], out: &mut dyn Write) -> Result<()> {
    writeln!(out, "sp,first_move,first_move_cp,reply,reply_cp,nodes,line")?;
    for (sp, first) in all.iter().flat_map(|of| of.moves.iter().map(|one| (of.pair.white(), one))) {
        for reply in &first.replies {
            let [own, after] = [first, reply].map(|rated| cell(rated.eval_cp));
            let (nodes, line) = (reply.nodes.get(), reply.pv.uci());
            writeln!(
                out,
                "{sp},{},{own},{},{after},{nodes},{line}",
                first.first.uci(),
                reply.first.uci()
            )?;
        }
    }
    Ok(())
}

pub(super) fn write_source(source: &Series, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "sp,eval_cp")?;
    Ok(source.numbers.iter().try_for_each(|(start, cp)| writeln!(out, "{},{cp}", start.white()))?)
}

/// The values behind the convergence of an index, with a column for each budget.
pub(super) fn write_history(history: &History, out: &mut dyn Write) -> Result<()> {
    write!(out, "sp,eval_cp")?;
    for nodes in &history.budgets {
        write!(out, ",cp_at_{}", nodes.get())?;
    }
    for start in &history.starts {
        write!(out, "\n{}", start.sp)?;
        for value in iter::once(&start.final_cp).chain(&start.earlier_cp) {
            write!(out, ",{}", cell(*value))?;
        }
    }
    Ok(writeln!(out)?)
}

/// The starts that are searched at the method's full budget. They have no MBI, because a place among
/// some of the starts would pass for the method's.
pub(super) fn write_full_budget(run: &Run, out: &mut dyn Write) -> Result<()> {
    let nodes = run.full_budget();
    writeln!(out, "sp,setup,eval_cp,nodes,depth,pv")?;
    for search in run.searches_at(nodes)? {
        let Some(line) = &search.line else { continue };
        let sp = search.sp;
        let cp = cell(search.value());
        writeln!(out, "{sp},{},{cp},{},{},{}", sp.setup(), nodes.get(), line.depth, line.pv)?;
    }
    Ok(())
}

/// The searches that the pages show for pairs which the report's own values lack.
pub(super) fn write_builtin_searches(out: &mut dyn Write) -> Result<()> {
    writeln!(out, "white_sp,black_sp,eval_cp,nodes")?;
    for (pair, search) in builtin_searches() {
        let cp = cell(search.eval_cp);
        writeln!(out, "{},{},{cp},{}", pair.white(), pair.black(), search.nodes.get())?;
    }
    Ok(())
}

fn cell(value: Option<i32>) -> String {
    value.map(|cp| cp.to_string()).unwrap_or_default()
}
