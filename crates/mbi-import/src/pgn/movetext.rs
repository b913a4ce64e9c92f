//! Reading a game's movetext without playing the moves: its result, its first plies, and whether it
//! begins from an opening book.

use mbi_records::GameResult;

/// The byte order mark. Where files were joined, one may stand at the top of each.
pub(super) const BOM: &[u8] = "\u{feff}".as_bytes();
/// Only this much of the main line is kept. Two games that agree for so long are the same game.
const MAIN_LINE_BYTES: usize = 400;

/// Parses the result that a tag's value or the last word of the movetext states.
pub(super) fn result_of(word: &[u8]) -> Option<GameResult> {
    match word {
        b"1-0" => Some(GameResult::WhiteWins),
        b"0-1" => Some(GameResult::BlackWins),
        // The last two have the sign for a half, in UTF-8 and in the Latin-1 of the PGN standard.
        b"1/2-1/2" | b"0.5-0.5" | b"1/2" | b"\xc2\xbd-\xc2\xbd" | b"\xbd-\xbd" => {
            Some(GameResult::Draw)
        }
        b"*" => Some(GameResult::Unfinished),
        _ => None,
    }
}

/// Returns the result with which `text` ends, if any.
pub(super) fn final_result(text: &[u8]) -> Option<GameResult> {
    let text = text.strip_suffix(BOM).unwrap_or(text).trim_ascii_end();
    let end = &text[text.len().saturating_sub(" 1/2-1/2".len())..];
    // This is asked after every move, and most moves end in a square.
    if let [.., b'a'..=b'h', _] = end {
        return None;
    }
    result_of(end.rsplit(u8::is_ascii_whitespace).next()?)
}

/// Returns whether `text` begins as the moves of a game do, with `1. e4` or `1.e4`.
pub(super) fn begins_a_game(text: &[u8]) -> bool {
    let Some(after_number) = text.strip_prefix(b"1.") else { return false };
    after_number.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic)
}

/// Returns whether `text` begins with the number of a move, as in `12.` or `12...`.
pub(super) fn has_move_number(text: &[u8]) -> bool {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    digits > 0 && text.get(digits) == Some(&b'.')
}

/// What has been read of one game's moves.
#[derive(Default)]
pub(super) struct Movetext {
    /// The result that ends the moves.
    pub(super) result: Option<GameResult>,
    /// Whether the first comment on a move says `book`, once that comment has come.
    pub(super) is_from_book: Option<bool>,
    /// The beginning of the main line, without numbers, signs or spaces: `e4c5Nf3`.
    pub(super) main_line: Vec<u8>,
    /// The plies of the main line, as far as it was read.
    pub(super) plies: u32,
    open_variations: u32,
}

impl Movetext {
    /// Adds the text between two comments. Without `wants_main_line`, only the first two plies are
    /// read.
    pub(super) fn add(&mut self, text: &[u8], wants_main_line: bool) {
        self.result = final_result(text).or(self.result);
        let wanted_bytes = if wants_main_line { MAIN_LINE_BYTES } else { 0 };
        for word in text.split_inclusive(|byte| b" \t.()".contains(byte)) {
            if self.main_line.len() >= wanted_bytes && self.plies >= 2 {
                break;
            }
            if self.open_variations == 0 {
                self.add_word(word);
            }
            match word.last() {
                Some(b'(') => self.open_variations += 1,
                Some(b')') => self.open_variations = self.open_variations.saturating_sub(1),
                _ => {}
            }
        }
    }

    fn add_word(&mut self, word: &[u8]) {
        let has_a_square = word.windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
        let is_castling = word.starts_with(b"O-O") || word.starts_with(b"0-0");
        if has_a_square || is_castling {
            self.plies += 1;
        }
        // Castling is not kept, because two copies of a game may write it with letters and with
        // zeros.
        if has_a_square {
            self.main_line.extend(word.iter().filter(|byte| byte.is_ascii_alphanumeric()));
        }
    }

    /// Adds a comment, as far as it stands on one line. cutechess and fastchess mark a move from
    /// their opening book as `{book}`, and TCEC as `{book, …}`.
    pub(super) fn add_comment(&mut self, text: &[u8]) {
        if self.is_from_book.is_none() && self.plies > 0 && !text.is_empty() {
            let first_part = text.split(|byte| *byte == b',').next().unwrap_or_default();
            self.is_from_book = Some(first_part.trim_ascii().eq_ignore_ascii_case(b"book"));
        }
    }
}
