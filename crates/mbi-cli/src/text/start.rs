//! Formats the name of a starting position, and its [`Facts`]: its undefended pawns and its
//! castling moves.

use std::io::{self, Write};

use chess960_balance::{
    Pair,
    starts::{Castle, Facts, Square},
};

use super::write_labelled;

/// Formats a start as `SP 518  RNBQKBNR`, and a pair as `518/534  RNBQKBNR against RNBKQBNR`.
pub fn start_name(start: Pair) -> String {
    let white = start.white().setup();
    match start.symmetric() {
        Some(sp) => format!("SP {sp}  {white}"),
        None => format!("{start}  {white} against {}", start.black().setup()),
    }
}

/// Lists the squares of the undefended pawns as `b7, g2`, or returns `no pawn`.
pub fn undefended_pawns(facts: &Facts) -> String {
    if facts.undefended.is_empty() {
        return "no pawn".into();
    }
    let squares: Vec<String> = facts.undefended.iter().map(Square::to_string).collect();
    squares.join(", ")
}

/// Writes how each of `castlings` is played, beside a label such as `White O-O`.
pub fn write_castlings(out: &mut dyn Write, castlings: &[Castle]) -> io::Result<()> {
    for castling in castlings {
        let label = format!("{} {}", castling.colour, castling.side);
        write_labelled(out, &label, &castling.to_string())?;
    }
    Ok(())
}
