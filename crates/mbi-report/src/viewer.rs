//! The data that a page's script reads. `data.js` has the same shapes as JavaScript types.

use std::collections::BTreeMap;

use mbi_positions::{Castling, Pair, Sp, Square};
use mbi_records::{Game, GameResult, Line, Wdl};
use serde::Serialize;

use crate::{
    About, Candidate, FirstMoves, ReportError,
    figure::Figures,
    moves::Listed,
    steps::{self, Step},
};

#[derive(Serialize)]
struct Data<'a, T> {
    ranks: Vec<BackRank>,
    lines: BTreeMap<Pair, Variation<'a>>,
    castlings: BTreeMap<String, String>,
    moves: BTreeMap<Pair, Listed<'a>>,
    playouts: BTreeMap<Pair, Vec<Playout>>,
    candidates: Option<&'a [Candidate]>,
    results: Option<&'a BTreeMap<Pair, [u32; 3]>>,
    copies: &'a BTreeMap<String, String>,
    page: T,
}

#[derive(Serialize)]
struct BackRank {
    setup: &'static str,
    mirror: Sp,
    /// White's castling rights in a FEN.
    rights: String,
    /// The files of its undefended pawns.
    loose: String,
}

#[derive(Serialize)]
struct Variation<'a> {
    score: String,
    depth: u32,
    wdl: Option<Wdl>,
    figures: &'a Figures,
    steps: Vec<Step>,
}

#[derive(Serialize)]
struct Playout {
    nodes: String,
    ending: String,
    steps: Vec<Step>,
}

/// The JSON for a `script` element, with `page` as the part that only one kind of report has.
pub(crate) fn data<'a>(
    about: &'a About,
    lines: impl IntoIterator<Item = (Pair, &'a Line, &'a Figures)>,
    moves: impl IntoIterator<Item = (Pair, &'a FirstMoves)>,
    playouts: &[(Pair, Game)],
    page: impl Serialize,
) -> Result<String, ReportError> {
    let ranks = Sp::all().map(back_rank).collect();
    let mut data = Data {
        ranks,
        lines: BTreeMap::new(),
        castlings: castlings(),
        moves: BTreeMap::new(),
        playouts: BTreeMap::new(),
        candidates: about.candidates.as_deref(),
        results: about.real_games.as_ref().map(|games| &games.starts),
        copies: &about.copies,
        page,
    };
    for (start, line, figures) in lines {
        if data.lines.insert(start, variation(start, line, figures)?).is_some() {
            return Err(ReportError::Duplicate(start));
        }
    }
    for (start, first_moves) in moves {
        data.moves.insert(start, first_moves.listed(start)?);
    }
    for (start, game) in playouts {
        data.playouts.entry(*start).or_default().push(playout(*start, game)?);
    }
    let json = serde_json::to_string(&data).expect("every key is a text or a number");
    // Only a `<` can end the element, and JSON has one nowhere but in strings.
    Ok(json.replace('<', "\\u003c"))
}

/// How a play-out ended, in words.
pub(crate) fn ending(game: &Game) -> String {
    match game.result {
        GameResult::Unfinished => format!("stopped at the {}", game.ending),
        result => format!("{result}, {}", game.ending),
    }
}

fn back_rank(sp: Sp) -> BackRank {
    let fen = sp.fen(Castling::Files);
    let rights = fen.split(' ').nth(2).unwrap_or_default().matches(char::is_uppercase).collect();
    let pawns = Pair::from(sp).facts().undefended.into_iter();
    let loose = pawns.filter(|pawn| pawn.rank() == 2).map(Square::file).collect();
    BackRank { setup: sp.setup(), mirror: sp.mirror(), rights, loose }
}

/// How each castling is played, by the squares of king and rook, as in `e1h1`.
fn castlings() -> BTreeMap<String, String> {
    let all = Sp::all().flat_map(|sp| Pair::from(sp).facts().castling);
    all.map(|castle| (format!("{}{}", castle.king_from, castle.rook_from), castle.to_string()))
        .collect()
}

fn variation<'a>(
    start: Pair,
    line: &Line,
    figures: &'a Figures,
) -> Result<Variation<'a>, ReportError> {
    let steps = steps::play(start, line.pv.split_whitespace().map(|uci| (uci, None)))?;
    Ok(Variation {
        score: line.score.to_string(),
        depth: line.depth,
        wdl: line.wdl,
        figures,
        steps,
    })
}

fn playout(start: Pair, game: &Game) -> Result<Playout, ReportError> {
    let steps = steps::play(start, game.moves.iter().map(|(uci, score)| (uci.as_str(), *score)))?;
    Ok(Playout { nodes: game.spec.move_nodes().to_string(), ending: ending(game), steps })
}
