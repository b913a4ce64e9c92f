//! The commands that need no run.

use chess960_balance::{
    Pair, Sp,
    starts::{Count, Facts, Square},
};
use mbi_cli::{App, Exit, Failure};
use serde::Serialize;
use serde_json::json;

#[derive(Serialize)]
struct Listed {
    sp: Sp,
    setup: &'static str,
    fen: String,
    mirror: Sp,
    #[serde(flatten)]
    facts: Facts,
}

pub(crate) fn positions(app: &mut App) -> Result<Exit, Failure> {
    let rows = Vec::from_iter(Sp::all().map(|sp| {
        let (fen, facts) = (sp.fen(), Pair::from(sp).facts());
        Listed { sp, setup: sp.setup(), fen, mirror: sp.mirror(), facts }
    }));
    app.print(&rows, |out| {
        for Listed { sp, setup, fen, facts, .. } in &rows {
            let pawns = Vec::from_iter(facts.undefended.iter().map(Square::to_string)).join(",");
            let [short, long, ..] = &facts.castling;
            let pawns = if pawns.is_empty() { "-" } else { &pawns };
            writeln!(out, "{sp}\t{setup}\t{fen}\t{pawns}\tO-O: {short}\tO-O-O: {long}")?;
        }
        Ok(())
    })
}

pub(crate) fn count(app: &mut App) -> Result<Exit, Failure> {
    let count = Count::new();
    let Count { light_bishop, dark_bishop, rooks_by_king, queen, .. } = count;
    let (king_and_rooks, total) = (count.king_and_rooks(), count.total());
    let json = json!({
        "light_bishop": light_bishop, "dark_bishop": dark_bishop, "rooks_by_king": rooks_by_king,
        "king_and_rooks": king_and_rooks, "queen": queen, "total": total,
    });
    app.print(&json, |out| {
        let terms = rooks_by_king.map(|term| term.to_string()).join(" + ");
        writeln!(
            out,
            "Bishops on opposite colours  {light_bishop} x {dark_bishop}, which leaves six squares"
        )?;
        writeln!(
            out,
            "King between the rooks       {terms} = {king_and_rooks}, by the king's place among \
             those"
        )?;
        writeln!(out, "Queen                        {queen}, and the knights fill the rest")?;
        Ok(writeln!(out, "{light_bishop} x {dark_bishop} x {king_and_rooks} x {queen} = {total}")?)
    })
}
