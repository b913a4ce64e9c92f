//! Rated moves and opening trees as one PGN game with variations, and a tree's leaves as a book.

use std::{collections::HashSet, io::Write, path::Path};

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
use crate::publish::overwrite::{ending_among, write_output};

/// How much of each line the pages and the PGN have. The end of an engine's line is its weakest part.
pub(crate) const PLIES_SHOWN: usize = 10;

impl Moves {
    /// Writes the good moves and their replies as variations with their values, for a study or a
    /// database. The best move is the main line.
    ///
    /// # Errors
    ///
    /// Fails if writing does.
    pub fn write_pgn(&self, out: &mut dyn Write) -> Result<()> {
        let good = Vec::from_iter(self.moves.iter().filter(|rated| rated.good).map(branch_of));
        let game = AnnotatedGame {
            title: "Good moves",
            start: self.pair,
            after: &self.after,
            annotator: &self.engines(),
            branches: &good,
            leaf_plies: PLIES_SHOWN,
        };
        game.write(out)
    }

    pub(crate) fn pgn(&self) -> String {
        let mut text = Vec::new();
        self.write_pgn(&mut text).expect("our tags are sound, and writing to memory does not fail");
        String::from_utf8_lossy(&text).into()
    }

    /// Writes that PGN to a file, whole or not at all.
    ///
    /// # Errors
    ///
    /// Fails if the name has another format's ending, or if the file cannot be written, or is an
    /// event file or a part of a run.
    pub fn write_to(&self, file: impl AsRef<Path>) -> Result<()> {
        ending_among(file.as_ref(), &["pgn"])?;
        write_output(file.as_ref(), |out| self.write_pgn(out))
    }
}

fn branch_of(rated: &RatedMove) -> Branch {
    let replies = rated.replies.iter().map(branch_of).collect();
    Branch { rated: rated.clone(), transposes: false, replies }
}

impl Tree {
    /// Writes the tree as one game with variations and values, for a study or a database.
    ///
    /// # Errors
    ///
    /// Fails if writing does.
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

    /// Writes the positions at the ends of the lines as an EPD book. Each stands in it once, and none
    /// in which the game is over.
    ///
    /// # Errors
    ///
    /// Fails if writing does.
    pub fn write_epd(&self, out: &mut dyn Write) -> Result<()> {
        let root = Opening::from(self.pair).playing(self.after.clone());
        let mut written = HashSet::new();
        for line in self.lines().into_iter().filter(|line| !line.transposes) {
            let leaf = root.playing(line.moves).position;
            if leaf.ending().is_none() && written.insert(leaf.epd()) {
                writeln!(out, "{}", leaf.epd())?;
            }
        }
        Ok(())
    }

    /// Writes the EPD book if the file's name ends in `.epd`, and otherwise the PGN. The file is written
    /// whole or not at all.
    ///
    /// # Errors
    ///
    /// Fails as [`Tree::check_file_name`] does, or if the file cannot be written, or is an event file or
    /// a part of a run.
    pub fn write_to(&self, file: impl AsRef<Path>) -> Result<()> {
        let file = file.as_ref();
        Self::check_file_name(file)?;
        let is_book = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("epd"));
        write_output(file, |out| if is_book { self.write_epd(out) } else { self.write_pgn(out) })
    }

    /// Tells beforehand whether a tree can go into a file of this name.
    ///
    /// # Errors
    ///
    /// Fails if the name has another format's ending.
    pub fn check_file_name(file: impl AsRef<Path>) -> Result<()> {
        ending_among(file.as_ref(), &["pgn", "epd"]).map(drop)
    }
}

struct AnnotatedGame<'a> {
    title: &'a str,
    start: Pair,
    /// The moves that lead to the branches.
    after: &'a Variation,
    annotator: &'a str,
    branches: &'a [Branch],
    /// How much of the engine's line a move without replies has, counting that move.
    leaf_plies: usize,
}

impl AnnotatedGame<'_> {
    fn write(&self, out: &mut dyn Write) -> Result<()> {
        let mut words = words_of(self.after);
        let is_white_to_move = self.after.moves().len().is_multiple_of(2);
        self.add_choice(self.branches, is_white_to_move, &mut words);
        let name = &self.start.name();
        let game = UnplayedGame {
            event: &format!("{} from start {name}", self.title),
            round: "?",
            start: self.start,
            name,
            moves: &words,
        };
        game.write(PgnVariant::default(), &[("Annotator", self.annotator)], out)
    }

    /// Adds the first of some moves, then each of the others as a variation, and then what follows the
    /// first.
    fn add_choice(&self, choice: &[Branch], is_white: bool, words: &mut Vec<String>) {
        let [best, others @ ..] = choice else { return };
        words.push(best.rated.pv.beginning(1).to_string());
        words.extend(comment(best, is_white));
        for other in others.chunks(1) {
            words.push("(".into());
            self.add_choice(other, is_white, words);
            words.push(")".into());
        }
        if best.replies.is_empty() {
            words.extend(words_of(&best.rated.pv.beginning(self.leaf_plies).after(1)));
        } else {
            self.add_choice(&best.replies, !is_white, words);
        }
    }
}

fn comment(branch: &Branch, is_white: bool) -> Option<String> {
    let score = branch.rated.score;
    let mut remarks = Vec::new();
    if let Some(eval) = eval_after_move(is_white, score) {
        // Lichess's studies strip the command `%eval`, so the value is there as plain text too.
        let sign = if matches!(score, Score::Cp(1..)) { "+" } else { "" };
        remarks.push(format!("[%eval {eval}] {sign}{eval}"));
    }
    remarks.extend(branch.rated.threat().map(|threat| format!("This {threat}.")));
    if branch.transposes {
        remarks.push("This transposes.".into());
    }
    (!remarks.is_empty()).then(|| format!("{{ {} }}", remarks.join(" ")))
}

fn words_of(moves: &Variation) -> Vec<String> {
    moves.to_string().split_whitespace().map(String::from).collect()
}
