//! Writing rated moves or an opening tree as one PGN game with variations and evaluations. A tree's
//! leaves can also be written as an EPD book.

use std::{collections::HashSet, io::Write, path::Path, slice};

use mbi_positions::Pair;
use mbi_records::Score;
use mbi_selfplay::eval_after_move;
use mbi_uci::Variation;

use crate::base::error::Result;
use crate::base::moves::{Moves, RatedMove};
use crate::base::opening::Opening;
use crate::base::pgn_variant::PgnVariant;
use crate::base::tree::{Branch, Tree};
use crate::publish::book::UnplayedGame;
use crate::publish::overwrite::{check_extension, write_output};

/// How many plies of each line the pages and the PGN show. The end of an engine's line is its least
/// reliable part.
pub(crate) const PLIES_SHOWN: usize = 10;

impl Moves {
    /// Writes the good moves and their replies as one PGN game with variations and evaluations, for
    /// a study or a database. The best move is the main line.
    ///
    /// # Errors
    ///
    /// Fails if writing to `out` fails.
    pub fn write_pgn(&self, out: &mut dyn Write) -> Result<()> {
        let good_moves: Vec<Branch> =
            self.moves.iter().filter(|rated| rated.good).map(to_branch).collect();
        let game = AnnotatedGame {
            title: "Good moves",
            start: self.pair,
            after: &self.after,
            annotator: &self.engines(),
            branches: &good_moves,
            leaf_plies: PLIES_SHOWN,
        };
        game.write(out)
    }

    /// Returns the text that [`Moves::write_pgn`] writes.
    pub(crate) fn to_pgn(&self) -> String {
        let mut text = Vec::new();
        self.write_pgn(&mut text).expect("the tags are valid, and writing to memory cannot fail");
        String::from_utf8_lossy(&text).into()
    }

    /// Writes the PGN of [`Moves::write_pgn`] to a file, atomically.
    ///
    /// # Errors
    ///
    /// Fails if the file's extension names another format, if the file cannot be written, or if it
    /// is an event file or a part of a run.
    pub fn write_to(&self, file: impl AsRef<Path>) -> Result<()> {
        check_extension(file.as_ref(), &["pgn"])?;
        write_output(file.as_ref(), |out| self.write_pgn(out))
    }
}

/// Converts a rated move and its replies into a branch of a tree.
fn to_branch(rated: &RatedMove) -> Branch {
    let replies = rated.replies.iter().map(to_branch).collect();
    Branch { rated: rated.clone(), transposes: false, replies }
}

impl Tree {
    /// Writes the tree as one PGN game with variations and evaluations, for a study or a database.
    ///
    /// # Errors
    ///
    /// Fails if writing to `out` fails.
    pub fn write_pgn(&self, out: &mut dyn Write) -> Result<()> {
        let game = AnnotatedGame {
            title: "Opening tree",
            start: self.pair,
            after: &self.after,
            annotator: &self.engine,
            branches: &self.branches,
            leaf_plies: 1,
        };
        game.write(out)
    }

    /// Writes the positions at the ends of the lines as an EPD book. Each position appears once,
    /// and those in which the game is over are left out.
    ///
    /// # Errors
    ///
    /// Fails if writing to `out` fails.
    pub fn write_epd(&self, out: &mut dyn Write) -> Result<()> {
        let root = Opening::from(self.pair).followed_by(self.after.clone());
        let mut written = HashSet::new();
        for line in self.lines().into_iter().filter(|line| !line.transposes) {
            let leaf = root.followed_by(line.moves).position;
            if leaf.ending().is_none() && written.insert(leaf.epd()) {
                writeln!(out, "{}", leaf.epd())?;
            }
        }
        Ok(())
    }

    /// Writes a file atomically: the EPD book if its extension is `.epd`, and otherwise the PGN.
    ///
    /// # Errors
    ///
    /// Fails as [`Tree::check_file_name`] does, if the file cannot be written, or if it is an event
    /// file or a part of a run.
    pub fn write_to(&self, file: impl AsRef<Path>) -> Result<()> {
        let file = file.as_ref();
        Self::check_file_name(file)?;
        let is_book =
            file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("epd"));
        write_output(file, |out| if is_book { self.write_epd(out) } else { self.write_pgn(out) })
    }

    /// Checks that [`Tree::write_to`] accepts this file name. Call it before a long search.
    ///
    /// # Errors
    ///
    /// Fails if the file's extension names another format.
    pub fn check_file_name(file: impl AsRef<Path>) -> Result<()> {
        check_extension(file.as_ref(), &["pgn", "epd"]).map(drop)
    }
}

/// A tree of rated moves, with the headers of the PGN game that shows it.
struct AnnotatedGame<'a> {
    title: &'a str,
    start: Pair,
    /// The moves that lead from the start to the branches.
    after: &'a Variation,
    annotator: &'a str,
    /// The alternative moves in that position, the best first.
    branches: &'a [Branch],
    /// How many plies of the engine's line a move without replies shows, counting the move itself.
    leaf_plies: usize,
}

impl AnnotatedGame<'_> {
    fn write(&self, out: &mut dyn Write) -> Result<()> {
        let mut tokens = movetext_tokens(self.after);
        let is_white_to_move = self.after.moves().len().is_multiple_of(2);
        self.push_branches(self.branches, is_white_to_move, &mut tokens);

        let name = &self.start.name();
        let game = UnplayedGame {
            event: &format!("{} from start {name}", self.title),
            round: "?",
            start: self.start,
            name,
            moves: &tokens,
        };
        game.write(Some(PgnVariant::default()), &[("Annotator", self.annotator)], out)
    }

    /// Appends the movetext for the alternative moves in one position. As PGN requires, the best
    /// move comes first, then each other move as a variation, and then the continuation of the best
    /// move.
    fn push_branches(&self, branches: &[Branch], is_white_to_move: bool, tokens: &mut Vec<String>) {
        let [best, alternatives @ ..] = branches else { return };
        tokens.push(best.rated.pv.beginning(1).to_string());
        tokens.extend(comment(best, is_white_to_move));

        for alternative in alternatives {
            tokens.push("(".into());
            self.push_branches(slice::from_ref(alternative), is_white_to_move, tokens);
            tokens.push(")".into());
        }

        if best.replies.is_empty() {
            let continuation = best.rated.pv.beginning(self.leaf_plies).after(1);
            tokens.extend(movetext_tokens(&continuation));
        } else {
            self.push_branches(&best.replies, !is_white_to_move, tokens);
        }
    }
}

/// Returns the PGN comment on a move, in braces: its evaluation, its threat, and whether it
/// transposes.
fn comment(branch: &Branch, is_white_move: bool) -> Option<String> {
    let score = branch.rated.score;
    let mut remarks = Vec::new();
    if let Some(eval) = eval_after_move(is_white_move, score) {
        // Lichess's studies strip the command `%eval`, so the value is there as plain text too.
        let sign = if matches!(score, Score::Cp(1..)) { "+" } else { "" };
        remarks.push(format!("[%eval {eval}] {sign}{eval}"));
    }
    if let Some(threat) = branch.rated.threat() {
        remarks.push(format!("This {threat}."));
    }
    if branch.transposes {
        remarks.push("This transposes.".into());
    }

    if remarks.is_empty() { None } else { Some(format!("{{ {} }}", remarks.join(" "))) }
}

/// Splits the numbered SAN of `moves` into tokens.
fn movetext_tokens(moves: &Variation) -> Vec<String> {
    moves.to_string().split_whitespace().map(String::from).collect()
}
