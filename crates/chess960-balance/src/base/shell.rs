//! Quoting for the command lines that the programs and the reports print.
//!
//! A report may be written on Linux and read on Windows. So wherever one form of quoting works in
//! both POSIX shells and PowerShell, that form is used.

use std::fmt;

/// PowerShell treats typographic quotes as plain quotes.
const SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];
const SPECIAL_IN_DOUBLE_QUOTES: [char; 8] = ['"', '“', '”', '„', '$', '`', '\\', '!'];

/// Quotes one word of a command line, so that it can be pasted into a POSIX shell or PowerShell.
///
/// If the two need different quoting, the result suits PowerShell on Windows, and a POSIX shell
/// elsewhere.
///
/// ```
/// use chess960_balance::engines::quote_for_shell;
///
/// assert_eq!(quote_for_shell("Round 1"), "'Round 1'");
/// assert_eq!(quote_for_shell("King's Cup"), "\"King's Cup\"");
/// ```
pub fn quote_for_shell(word: &str) -> String {
    quote(&word.replace('\0', ""), cfg!(windows))
}

/// A builder for a command line that quotes each word. It prints as text to paste into a shell.
///
/// ```
/// let mut command = chess960_balance::engines::CommandLine::new("mbi-eval draw");
/// command.flag("seed", "Round 1").flag_if_set("min-mbi", None::<u8>).word("--builtin");
/// assert_eq!(command.to_string(), "mbi-eval draw --seed 'Round 1' --builtin");
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CommandLine(String);

impl CommandLine {
    /// Starts a command line with the program and its subcommand, which are not quoted.
    pub fn new(command: impl Into<String>) -> Self {
        Self(command.into())
    }

    /// Adds one word.
    pub fn word(&mut self, word: impl ToString) -> &mut Self {
        self.0.push(' ');
        self.0.push_str(&quote_for_shell(&word.to_string()));
        self
    }

    /// Adds `--name` and its value.
    pub fn flag(&mut self, name: &str, value: impl ToString) -> &mut Self {
        let value = value.to_string();
        if value.starts_with('-') {
            // Join the two with `=`, since a separate word would be read as a flag.
            self.word(format!("--{name}={value}"))
        } else {
            self.word(format!("--{name}")).word(value)
        }
    }

    /// Adds the flag if `value` is `Some`.
    pub fn flag_if_set(&mut self, name: &str, value: Option<impl ToString>) -> &mut Self {
        match value {
            Some(value) => self.flag(name, value),
            None => self,
        }
    }

    /// Adds the flag if its value is not the default.
    pub fn unless_default<T: Default + PartialEq + ToString>(
        &mut self,
        name: &str,
        value: T,
    ) -> &mut Self {
        if value == T::default() { self } else { self.flag(name, value) }
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

fn quote(word: &str, is_for_powershell: bool) -> String {
    if is_safe_unquoted(word) {
        word.into()
    } else if !word.contains(SINGLE_QUOTES) {
        format!("'{word}'")
    } else if !word.contains(SPECIAL_IN_DOUBLE_QUOTES) {
        format!("\"{word}\"")
    } else if is_for_powershell {
        // PowerShell escapes a single quote by doubling it.
        let mut escaped = word.to_owned();
        for mark in SINGLE_QUOTES {
            escaped = escaped.replace(mark, &format!("{mark}{mark}"));
        }
        format!("'{escaped}'")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

fn is_safe_unquoted(word: &str) -> bool {
    // PowerShell splits a word that looks like one of its own flags at a dot or a colon.
    let safe_marks = if word.starts_with('-') { "-_" } else { "-_./:" };
    let is_safe = |c: char| c.is_ascii_alphanumeric() || safe_marks.contains(c);
    !word.is_empty() && word != "--" && word.chars().all(is_safe)
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    const WITH_BOTH_QUOTES: &str = "'$5' ‘a’ \"b\" “c”!";

    #[rustfmt::skip]
    const WORDS: [&str; 24] = [
        "518", "518/534", "0-9,518", "10k:50,1M:35", "007,1kb", "4e8", "-100", "-a.b", "--key=a:b",
        "--", "@all", "#1", "~", "*", "R??????R", "a b", "", r"C:\My runs\", "$HOME `id` $(id)",
        "King's Cup", "it’s", "a;b&c|d", WITH_BOTH_QUOTES, "two\nlines",
    ];

    fn assert_words_arrive_unchanged(shell: &str, is_powershell: bool) {
        let quoted = WORDS.map(|word| quote(word, is_powershell)).join(" ");
        let script = format!("/usr/bin/printf '[%s]' {quoted}");
        let output = Command::new(shell).args(["-c", &script]).output();
        let output = output.unwrap_or_else(|_| panic!("install {shell}"));
        let expected = WORDS.map(|word| format!("[{word}]")).concat();
        assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{output:?}");
    }

    #[test]
    #[cfg(unix)]
    fn a_posix_shell_passes_on_each_word_as_it_was() {
        assert_words_arrive_unchanged("sh", false);
    }

    #[test]
    #[ignore = "needs PowerShell 7: `make test-windows` runs it"]
    fn powershell_passes_on_each_word_as_it_was() {
        assert_words_arrive_unchanged("pwsh", true);
    }

    #[test]
    fn only_a_word_with_both_kinds_of_quote_depends_on_the_shell() {
        let differing = WORDS.into_iter().filter(|word| quote(word, true) != quote(word, false));
        assert_eq!(differing.collect::<Vec<_>>(), [WITH_BOTH_QUOTES]);
    }
}
