//! Writing games in PGN's export format.

use std::fmt::Display;

use mbi_records::{Ending, Game, GameSpec, Score};
use shakmaty::{Chess, Color, Position as _, san::SanPlus};

use crate::{
    SEEDING_SCHEME, notation,
    tags::{format_tag, is_valid_tag_name},
};

/// The longest line of moves that PGN's export format allows.
const MAX_COLUMNS: usize = 79;
/// The most characters of a bad input that an error message repeats.
const MAX_EXCERPT_CHARS: usize = 100;

/// Why a game cannot be written as PGN.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PgnError {
    /// The start is not a legal position.
    #[error("{0:?} is not a legal position: give the FEN that the game was played from")]
    InvalidFen(String),
    /// A move is illegal in the position where it is played.
    #[error("ply {ply}, {uci:?}, is illegal: give the FEN that the game was played from")]
    IllegalMove {
        /// The ply, from 1.
        ply: usize,
        /// The move as the game records it.
        uci: String,
    },
    /// The name of a tag is empty, or has anything but ASCII letters.
    #[error("{0:?} is not a valid PGN tag name: use only the letters A to Z and a to z")]
    InvalidTagName(String),
}

/// A builder for the PGN of one game, with the engine's evaluations and the tags needed to replay
/// it.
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
    /// Starts the PGN of `game`, which was played from `fen`.
    pub fn new(fen: &str, game: &'a Game) -> Self {
        Self { fen: fen.to_owned(), game, tags: Vec::new() }
    }

    /// Sets a tag. It replaces any tag of the same name, and otherwise follows the other tags.
    ///
    /// Any `value` is safe: quotes and backslashes are escaped, and control characters become
    /// spaces. A tag is never wrapped, so a long value can make a line of 80 columns or more. A
    /// value of more than 255 bytes continues in further tags, so that `Seed` is followed by
    /// `SeedB`, `SeedC` and so on.
    pub fn tag(mut self, name: &str, value: impl Display) -> Self {
        self.tags.push((name.to_owned(), value.to_string()));
        self
    }

    /// Returns the PGN text. It ends with a blank line, so that games can simply be concatenated.
    ///
    /// # Errors
    ///
    /// Fails if the FEN or a move is illegal, or if the name of a tag is invalid.
    pub fn render(&self) -> Result<String, PgnError> {
        let start = notation::parse_fen(&self.fen)
            .ok_or_else(|| PgnError::InvalidFen(excerpt(&self.fen)))?;

        let mut tags = default_tags(&start, self.game);
        for (name, value) in &self.tags {
            match tags.iter_mut().find(|(existing_name, _)| existing_name == name) {
                Some((_, existing_value)) => existing_value.clone_from(value),
                None => tags.push((name, value.clone())),
            }
        }

        let header = tag_section(&tags)?;
        Ok(format_game(&header, &movetext(start, self.game)?))
    }
}

/// Returns the PGN of a game without a result, such as an opening line or a pairing.
///
/// The tags are escaped as [`Pgn::tag`] describes. Each item of `moves` is a piece of movetext,
/// such as `1. e4`, that no line break may split.
///
/// # Errors
///
/// Fails if the name of a tag is invalid.
pub fn unplayed_pgn(tags: &[(&str, &str)], moves: &[String]) -> Result<String, PgnError> {
    let mut movetext = moves.to_vec();
    movetext.push("*".to_owned());
    Ok(format_game(&tag_section(tags)?, &movetext))
}

fn format_game(tag_section: &str, movetext: &[String]) -> String {
    format!("{tag_section}\n{}\n\n", wrap(movetext))
}

/// Returns the Seven Tag Roster in its fixed order, followed by our own tags. The date stays
/// unknown, so that two exports of one game are identical.
fn default_tags<'n>(start: &Chess, game: &Game) -> Vec<(&'n str, String)> {
    let (event, round) = match game.spec {
        GameSpec::Seeded { number, .. } => ("Self-play", number.to_string()),
        GameSpec::Playout { .. } => ("Play-out", "-".into()),
        _ => ("?", "?".into()),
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
        // Also when the two back ranks differ, because PGN readers refuse the variant "DFRC".
        ("Variant", "Chess960".into()),
        ("SetUp", "1".into()),
        ("FEN", notation::canonical_fen(start)),
        ("Termination", termination.into()),
        ("Ending", game.ending.to_string()),
        ("MoveNodes", game.spec.move_nodes().get().to_string()),
    ];
    tags.extend(replay_tags(game.spec));
    tags
}

/// Returns the tags that, besides the FEN and the budget, are needed to play the same game again.
fn replay_tags(spec: GameSpec) -> Vec<(&'static str, String)> {
    match spec {
        GameSpec::Seeded { seed, number, adjudicate, .. } => vec![
            ("Seed", seed.to_string()),
            ("GameNumber", number.to_string()),
            ("SeedingScheme", SEEDING_SCHEME.to_string()),
            ("Adjudication", String::from(if adjudicate { "on" } else { "off" })),
        ],
        GameSpec::Playout { plies, .. } => vec![("PlyLimit", plies.to_string())],
        _ => Vec::new(),
    }
}

fn tag_section(tags: &[(&str, impl AsRef<str>)]) -> Result<String, PgnError> {
    let mut section = String::new();
    for (name, value) in tags {
        if !is_valid_tag_name(name) {
            return Err(PgnError::InvalidTagName(excerpt(name)));
        }
        section += &format_tag(name, value.as_ref());
    }
    Ok(section)
}

/// Returns the moves, comments and result, as pieces that a line break may not split.
fn movetext(mut board: Chess, game: &Game) -> Result<Vec<String>, PgnError> {
    let mut pieces = Vec::new();
    // Black's move repeats the move number, unless it directly follows White's move.
    let mut follows_white_move = false;
    for (ply, (uci, score)) in (1..).zip(&game.moves) {
        let legal = notation::parse_uci_move(&board, uci)
            .ok_or_else(|| PgnError::IllegalMove { ply, uci: excerpt(uci) })?;
        let side = board.turn();
        let number = board.fullmoves();
        let san = SanPlus::from_move_and_play_unchecked(&mut board, legal);
        pieces.push(match side {
            Color::White => format!("{number}. {san}"),
            Color::Black if follows_white_move => san.to_string(),
            Color::Black => format!("{number}... {san}"),
        });

        let eval = score.and_then(|score| eval_after_move(side.is_white(), score));
        follows_white_move = side.is_white() && eval.is_none();
        if let Some(eval) = eval {
            pieces.push(format!("{{ [%eval {eval}] }}"));
        }
    }
    pieces.push(game.result.to_string());
    Ok(pieces)
}

/// Formats the score of a move for an `[%eval]` comment: in pawns, or as a mate such as `#3`.
///
/// The comment describes the position after the move, whereas an engine counts a mate from the
/// position before it. So a move of the mating side shortens the mate by one, and the mating move
/// itself gets no comment.
pub fn eval_after_move(is_white: bool, score: Score) -> Option<String> {
    match score {
        Score::Cp(cp) => Some(format!("{:.2}", f64::from(cp) / 100.0)),
        Score::Mate(moves) => {
            let mover_sign = if is_white { 1 } else { -1 };
            let moves_left = if moves.signum() == mover_sign { moves - mover_sign } else { moves };
            if moves_left == 0 { None } else { Some(Score::Mate(moves_left).to_string()) }
        }
    }
}

/// Joins the pieces with spaces, starting a new line where one would exceed [`MAX_COLUMNS`].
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

/// Returns enough of a bad input to recognise it.
fn excerpt(text: &str) -> String {
    text.chars().take(MAX_EXCERPT_CHARS).collect()
}
