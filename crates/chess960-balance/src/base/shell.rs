//! Words of the commands that we print. A page may be written on Linux and read on Windows, so
//! wherever one form serves both POSIX shells and PowerShell, we take that.

use std::fmt;

/// PowerShell takes typographic quotes for plain ones.
const SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];
const SPECIAL_IN_DOUBLE_QUOTES: [char; 8] = ['"', '“', '”', '„', '$', '`', '\\', '!'];

/// A word of a command line, as it can be pasted into a POSIX shell or PowerShell. Where those two
/// need different forms, it is PowerShell's on Windows and the other's elsewhere.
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

/// A command line that is quoted for a shell as it grows. It prints as it can be pasted.
///
/// ```
/// let mut command = chess960_balance::engines::CommandLine::new("mbi-eval draw");
/// command.flag("seed", "Round 1").flag_if_set("min-mbi", None::<u8>).word("--builtin");
/// assert_eq!(command.to_string(), "mbi-eval draw --seed 'Round 1' --builtin");
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CommandLine(String);

impl CommandLine {
    /// Begins with the program and its command, which are not quoted.
    pub fn new(command: impl Into<String>) -> Self {
        Self(command.into())
    }

    /// Adds one word.
    pub fn word(&mut self, word: impl ToString) -> &mut Self {
        self.0.extend([" ", &quote_for_shell(&word.to_string())]);
        self
    }

    /// Adds `--name` and its value.
    pub fn flag(&mut self, name: &str, value: impl ToString) -> &mut Self {
        match value.to_string() {
            // On its own, such a value would be taken for a flag.
            value if value.starts_with('-') => self.word(format!("--{name}={value}")),
            value => self.word(format!("--{name}")).word(value),
        }
    }

    /// Adds the flag if it has a value.
    pub fn flag_if_set(&mut self, name: &str, value: Option<impl ToString>) -> &mut Self {
        value.into_iter().fold(self, |command, value| command.flag(name, value))
    }

    /// Adds the flag if its value is not the default.
    pub fn unless_default<T: Default + PartialEq + ToString>(
        &mut self,
        name: &str,
        value: T,
    ) -> &mut Self {
        self.flag_if_set(name, Some(value).filter(|value| *value != T::default()))
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

fn quote(word: &str, is_for_powershell: bool) -> String {
    if is_plain(word) {
        word.into()
    } else if !word.contains(SINGLE_QUOTES) {
        format!("'{word}'")
    } else if !word.contains(SPECIAL_IN_DOUBLE_QUOTES) {
        format!("\"{word}\"")
    } else if is_for_powershell {
        let doubled = |text: String, mark: char| text.replace(mark, &format!("{mark}{mark}"));
        format!("'{}'", SINGLE_QUOTES.into_iter().fold(word.into(), doubled))
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

fn is_plain(word: &str) -> bool {
    // PowerShell splits a word that looks like one of its own flags at a dot or a colon.
    let marks = if word.starts_with('-') { "-_" } else { "-_./:" };
    let is_plain = |c: char| c.is_ascii_alphanumeric() || marks.contains(c);
    !word.is_empty() && word != "--" && word.chars().all(is_plain)
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[rustfmt::skip]
    const WORDS: [&str; 24] = [
        "518", "518/534", "0-9,518", "10k:50,1M:35", "007,1kb", "4e8", "-100", "-a.b", "--key=a:b",
        "--", "@all", "#1", "~", "*", "R??????R", "a b", "", r"C:\My runs\", "$HOME `id` $(id)",
        "King's Cup", "it’s", "a;b&c|d", "'$5' ‘a’ \"b\" “c”!", "two\nlines",
    ];

    fn assert_words_arrive(shell: &str, is_powershell: bool) {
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
        assert_words_arrive("sh", false);
    }

    #[test]
    #[ignore = "needs PowerShell 7: `make test-windows` runs it"]
    fn powershell_passes_on_each_word_as_it_was() {
        assert_words_arrive("pwsh", true);
    }

    #[test]
    fn only_a_word_with_both_kinds_of_quote_depends_on_the_shell() {
        let differing = WORDS.into_iter().filter(|word| quote(word, true) != quote(word, false));
        assert_eq!(Vec::from_iter(differing), [WORDS[22]]);
    }
}
