//! `positions`: lists the 960 starts, or shows why there are 960. It needs neither a run nor an
//! engine.

use chess960_balance::{
    Error, Pair, Sp,
    starts::{Count, Facts, Square},
};
use mbi_cli::{App, Exit};
use serde::Serialize;
use serde_json::json;

#[derive(Serialize)]
struct PositionRow {
    sp: Sp,
    setup: &'static str,
    fen: String,
    mirror: Sp,
    #[serde(flatten)]
    facts: Facts,
}

impl PositionRow {
    fn new(sp: Sp) -> Self {
        let facts = Pair::from(sp).facts();
        Self { sp, setup: sp.setup(), fen: sp.fen(), mirror: sp.mirror(), facts }
    }
}

/// Prints a line of tab-separated fields for each start.
pub(crate) fn print_list(app: &mut App) -> Result<Exit, Error> {
    let rows: Vec<PositionRow> = Sp::all().map(PositionRow::new).collect();
    app.print(&rows, |out| {
        for PositionRow { sp, setup, fen, facts, .. } in &rows {
            let squares: Vec<String> = facts.undefended.iter().map(Square::to_string).collect();
            let pawns = if squares.is_empty() { "-".into() } else { squares.join(",") };
            // White's two castlings come first, and Black's are the same moves on the eighth rank.
            let [short, long, ..] = &facts.castling;
            writeln!(out, "{sp}\t{setup}\t{fen}\t{pawns}\tO-O: {short}\tO-O-O: {long}")?;
        }
        Ok(())
    })
}

/// Prints the ways to place each kind of piece, whose product is 960.
pub(crate) fn print_count(app: &mut App) -> Result<Exit, Error> {
    let count = Count::new();
    let Count { light_bishop, dark_bishop, rooks_by_king, queen, .. } = count;
    let king_and_rooks = count.king_and_rooks();
    let total = count.total();
    let json = json!({
        "light_bishop": light_bishop,
        "dark_bishop": dark_bishop,
        "rooks_by_king": rooks_by_king,
        "king_and_rooks": king_and_rooks,
        "queen": queen,
        "total": total,
    });

    let bishops = format!("{light_bishop} x {dark_bishop}");
    let sum = rooks_by_king.map(|ways| ways.to_string()).join(" + ");
    app.print(&json, |out| {
        writeln!(out, "Bishops on opposite colours  {bishops} ways, which leave six squares")?;
        writeln!(
            out,
            "King between the rooks       {sum} = {king_and_rooks} ways, by the king's square"
        )?;
        writeln!(out, "Queen                        {queen} ways, and the knights fill the rest")?;
        writeln!(out, "{bishops} x {king_and_rooks} x {queen} = {total}")?;
        Ok(())
    })
}
