use std::fmt::Display;

use mbi_records::{Ending, Game, GameSpec, Score};
use shakmaty::{Chess, Color, Position as _, san::SanPlus};

use crate::{SEEDING_SCHEME, notation};

/// The longest line of moves that PGN's export format allows.
const MAX_COLUMNS: usize = 79;
/// The standard allows 255 characters in a string. It counts bytes, as its characters have one each.
const MAX_STRING_BYTES: usize = 255;

/// Why a game has no PGN.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PgnError {
    /// The start is no legal position.
    #[error("{0:?} is no legal position: give the FEN that the game was played from")]
    InvalidFen(String),
    /// A move does not fit the position.
    #[error("ply {ply}, {uci:?}, is illegal: give the FEN that the game was played from")]
    IllegalMove {
        /// The ply, from 1.
        ply: usize,
        /// The move as the game has it.
        uci: String,
    },
    /// PGN allows no tag of this name.
    #[error("{0:?} is no PGN tag name: start with a letter, then use letters, digits and _")]
    InvalidTagName(String),
}

/// A game on its way to PGN, with the tags that replay it and the engine's evaluations.
///
/// ```
/// use mbi_records::{Ending, Game, GameResult, GameSpec, Score};
/// use mbi_selfplay::Pgn;
///
/// let spec = GameSpec::Playout { move_nodes: "100k".parse()?, plies: 1 };
/// let moves = vec![("g1h1".to_owned(), Some(Score::Cp(926)))];
/// let game = Game::new(spec, moves, GameResult::Unfinished, Ending::PlyLimit);
///
/// let pgn = Pgn::new("4k3/8/8/8/8/8/8/R5KR w HA - 0 1", &game).tag("White", "Stockfish");
/// assert!(pgn.render()?.ends_with("\n\n1. O-O { [%eval 9.26] } *\n\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Pgn<'a> {
    fen: String,
    game: &'a Game,
    tags: Vec<(String, String)>,
}

impl<'a> Pgn<'a> {
    /// The PGN of `game`, which was played from `fen`.
    pub fn new(fen: &str, game: &'a Game) -> Self {
        Self { fen: fen.to_owned(), game, tags: Vec::new() }
    }

    /// Sets a tag. It takes the place of any tag of that name, or else follows the others.
    ///
    /// Any `value` is safe: quotes and backslashes are escaped, and control characters become
    /// spaces. A tag cannot wrap, so only a long value makes a line of 80 columns or more. A
    /// value of more than 255 bytes goes on in further tags, as `Seed` does in `SeedB` and `SeedC`.
    pub fn tag(mut self, name: &str, value: impl Display) -> Self {
        self.tags.push((name.to_owned(), value.to_string()));
        self
    }

    /// The text. It ends in a blank line, so that games can be joined as they are.
    ///
    /// # Errors
    ///
    /// If the FEN or a move is illegal, or PGN does not allow the name of a tag.
    pub fn render(&self) -> Result<String, PgnError> {
        let start = notation::read_position(&self.fen)
            .ok_or_else(|| PgnError::InvalidFen(excerpt(&self.fen)))?;
        let mut tags = default_tags(&start, self.game);
        for (name, value) in &self.tags {
            match tags.iter_mut().find(|(known, _)| known == name) {
                Some((_, old)) => old.clone_from(value),
                None => tags.push((name, value.clone())),
            }
        }
        let header: Result<String, _> =
            tags.iter().map(|(name, value)| tag_line(name, value)).collect();
        Ok(format!("{}\n{}\n\n", header?, wrap(&movetext(start, self.game)?)))
    }
}

/// A game without a result: these tags, made safe as [`Pgn::tag`] does, and any `moves`. Those are
/// pieces of movetext, which no line break splits.
///
/// # Errors
///
/// If PGN does not allow the name of a tag.
pub fn unplayed_pgn(tags: &[(&str, &str)], moves: &[String]) -> Result<String, PgnError> {
    let header: Result<String, _> =
        tags.iter().map(|(name, value)| tag_line(name, value)).collect();
    Ok(format!("{}\n{}\n\n", header?, wrap(&[moves, &["*".into()]].concat())))
}

/// The Seven Tag Roster in its fixed order, then ours. A date would make two exports differ.
fn default_tags<'n>(start: &Chess, game: &Game) -> Vec<(&'n str, String)> {
    let (event, round, replay) = match game.spec {
        GameSpec::Seeded { seed, number, adjudicate, .. } => {
            let replay = vec![
                ("Seed", seed.to_string()),
                ("GameNumber", number.to_string()),
                ("SeedingScheme", SEEDING_SCHEME.to_string()),
                ("Adjudication", if adjudicate { "on" } else { "off" }.into()),
            ];
            ("Self-play", number.to_string(), replay)
        }
        GameSpec::Playout { plies, .. } => {
            ("Play-out", "-".into(), vec![("PlyLimit", plies.to_string())])
        }
        _ => ("?", "?".into(), Vec::new()),
    };
    let termination = match game.ending {
        Ending::AdjudicatedWin | Ending::AdjudicatedDraw => "adjudication",
        Ending::PlyLimit => "unterminated",
        _ => "normal",
    };
    let mut tags = vec![
        ("Event", event.into()),
        ("Site", "?".into()),
        ("Date", "????.??.??".into()),
        ("Round", round),
        ("White", "?".into()),
        ("Black", "?".into()),
        ("Result", game.result.to_string()),
        // Pairs are "Chess960" too: readers refuse "DFRC".
        ("Variant", "Chess960".into()),
        ("SetUp", "1".into()),
        ("FEN", notation::write_position(start)),
        ("Termination", termination.into()),
        ("Ending", game.ending.to_string()),
        ("MoveNodes", game.spec.move_nodes().get().to_string()),
    ];
    tags.extend(replay);
    tags
}

fn tag_line(name: &str, value: &str) -> Result<String, PgnError> {
    // The standard also allows digits in a name, but Lichess refuses them.
    if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return Err(PgnError::InvalidTagName(excerpt(name)));
    }
    // Some readers also break lines at Unicode's own separators, which count as white space.
    let one_line = value.replace(|c: char| c.is_control() || c.is_whitespace(), " ");
    let mut parts = vec![String::new()];
    for letter in one_line.chars() {
        let escaped = if "\\\"".contains(letter) { format!("\\{letter}") } else { letter.into() };
        match parts.last_mut().filter(|part| part.len() + escaped.len() <= MAX_STRING_BYTES) {
            Some(part) => *part += &escaped,
            None => parts.push(escaped),
        }
    }
    let line = |(index, part)| format!("[{name}{} \"{part}\"]\n", continuation_suffix(index));
    Ok(parts.iter().enumerate().map(line).collect())
}

/// What follows a tag's name in each part of a long value: nothing, then `B` to `Z`, `BA` and so on.
fn continuation_suffix(index: usize) -> String {
    if index == 0 {
        return String::new();
    }
    let letter = char::from(b'A' + (index % 26) as u8);
    format!("{}{letter}", continuation_suffix(index / 26))
}

/// The moves, comments and result, in pieces that no line break may split.
fn movetext(mut board: Chess, game: &Game) -> Result<Vec<String>, PgnError> {
    let mut pieces = Vec::new();
    let mut follows_white_move = false;
    for (ply, (uci, score)) in (1..).zip(&game.moves) {
        let legal = notation::read_move(&board, uci)
            .ok_or_else(|| PgnError::IllegalMove { ply, uci: excerpt(uci) })?;
        let (side, number) = (board.turn(), board.fullmoves());
        let san = SanPlus::from_move_and_play_unchecked(&mut board, legal);
        pieces.push(match side {
            Color::White => format!("{number}. {san}"),
            Color::Black if follows_white_move => san.to_string(),
            Color::Black => format!("{number}... {san}"),
        });
        let eval = score.and_then(|score| eval_after_move(side.is_white(), score));
        follows_white_move = side.is_white() && eval.is_none();
        pieces.extend(eval.map(|eval| format!("{{ [%eval {eval}] }}")));
    }
    pieces.push(game.result.to_string());
    Ok(pieces)
}

/// A move's score as `[%eval]` has it. That is in pawns, and speaks of the position after the move. An engine counts its mates
/// from before it, so the winner's move takes one off, and the mating move has none left.
pub fn eval_after_move(is_white: bool, score: Score) -> Option<String> {
    match score {
        Score::Cp(cp) => Some(format!("{:.2}", f64::from(cp) / 100.0)),
        Score::Mate(moves) => {
            let sign = if is_white { 1 } else { -1 };
            let left = if moves.signum() == sign { moves - sign } else { moves };
            (left != 0).then(|| Score::Mate(left).to_string())
        }
    }
}

fn wrap(pieces: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + piece.len() <= MAX_COLUMNS => line.extend([" ", piece]),
            _ => lines.push(piece.clone()),
        }
    }
    lines.join("\n")
}

/// Enough of a bad input to recognise it.
fn excerpt(text: &str) -> String {
    text.chars().take(100).collect()
}
