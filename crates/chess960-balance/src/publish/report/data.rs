//! The tables behind the pages that no export gives: estimates, replies and the consensus's sources.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use mbi_positions::Sp;

use crate::base::error::Result;
use crate::base::moves::Moves;
use crate::results::estimates::Estimates;
use crate::results::table::Table;

impl Estimates {
    /// Writes all estimates as gzipped CSV, with a row for each of White's ranks and a column for
    /// each of Black's.
    ///
    /// # Errors
    ///
    /// Fails if writing does.
    pub fn write_grid(&self, out: &mut dyn Write) -> Result<()> {
        let mut text = Vec::from(b"white_sp");
        Sp::all().try_for_each(|black| write!(text, ",{black}"))?;
        for (white, row) in self.all_centipawns().chunks(Sp::COUNT).enumerate() {
            write!(text, "\n{white}")?;
            row.iter().try_for_each(|cp| write!(text, ",{cp}"))?;
        }
        let mut packed = GzEncoder::new(out, Compression::new(2));
        packed.write_all(&text).and_then(|()| packed.write_all(b"\n"))?;
        Ok(packed.finish().map(drop)?)
    }
}

/// A row for each reply. All cells are numbers or moves, so none needs quoting.
pub(super) fn write_replies(all: &[Moves], out: &mut dyn Write) -> Result<()> {
    writeln!(out, "sp,first_move,first_move_cp,reply,reply_cp,nodes,line")?;
    for (sp, first) in all.iter().flat_map(|of| of.moves.iter().map(|one| (of.pair.white(), one))) {
        for reply in &first.replies {
            let [own, after] = [first, reply]
                .map(|rated| rated.eval_cp.map(|cp| cp.to_string()).unwrap_or_default());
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

pub(super) fn write_source(source: &Table, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "sp,eval_cp")?;
    Ok(source.values.iter().try_for_each(|(start, cp)| writeln!(out, "{},{cp}", start.white()))?)
}
