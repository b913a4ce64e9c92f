//! A position's good moves and their replies, as one PGN game with variations.

use std::{io::Write, path::Path};

use mbi_positions::Colour;
use mbi_selfplay::eval_after_move;
use mbi_uci::Variation;

use crate::base::error::Result;
use crate::base::moves::{Moves, RatedMove};
use crate::base::pgn_variant::PgnVariant;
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
        let good = Vec::from_iter(self.moves.iter().filter(|rated| rated.good));
        let mut moves = words_of(&self.after);
        add_choice(&good, self.to_move == Colour::White, &mut moves);
        let (start, name) = (self.pair, &self.pair.name());
        let game = UnplayedGame {
            event: &format!("Good moves from start {name}"),
            round: "?",
            start,
            name,
            moves: &moves,
        };
        let engines = self.engines();
        game.write(PgnVariant::default(), &[("Annotator", &engines)], out)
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

/// Adds the first of some moves, then each of the others as a variation, and then the first's line.
fn add_choice(choice: &[&RatedMove], is_white: bool, text: &mut Vec<String>) {
    let [best, others @ ..] = choice else { return };
    text.push(best.pv.beginning(1).to_string());
    let eval = eval_after_move(is_white, best.score).map(|eval| format!("[%eval {eval}]"));
    let threat = best.threat().map(|threat| format!("This {threat}."));
    let remarks = Vec::from_iter(eval.into_iter().chain(threat));
    text.extend((!remarks.is_empty()).then(|| format!("{{ {} }}", remarks.join(" "))));
    for other in others {
        text.push("(".into());
        add_choice(&[other], is_white, text);
        text.push(")".into());
    }
    match &best.replies[..] {
        [] => text.extend(words_of(&best.pv.beginning(PLIES_SHOWN).after(1))),
        replies => add_choice(&Vec::from_iter(replies), !is_white, text),
    }
}

fn words_of(moves: &Variation) -> Vec<String> {
    moves.to_string().split_whitespace().map(String::from).collect()
}
