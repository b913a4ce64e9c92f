//! Engine options as a table states them.

use mbi_records::EngineOptions;

const SEPARATOR: &str = ", ";
/// An option whose name holds one of these may make an engine read or write a file.
const FILE_WORDS: [&str; 5] = ["file", "path", "log", "dir", "folder"];

/// The options beyond the hash size: `Slow Mover=50, Style=3`.
pub(crate) fn write(options: &EngineOptions) -> String {
    let settings = options.extra.iter().map(|(name, value)| format!("{name}={value}"));
    Vec::from_iter(settings).join(SEPARATOR)
}

pub(crate) fn read(hash_mb: u32, text: &str) -> EngineOptions {
    let mut settings: Vec<(String, String)> = Vec::new();
    for part in text.split(SEPARATOR) {
        match (part.split_once('='), settings.last_mut()) {
            (Some((name, value)), _) => settings.push((name.into(), value.into())),
            (None, Some((_, value))) => value.extend([SEPARATOR, part]),
            (None, None) => {}
        }
    }
    let mut options = EngineOptions::default();
    (options.hash_mb, options.extra) = (hash_mb, settings.into_iter().collect());
    options
}

/// Those that can be taken from a stranger's table: none that names a file.
pub(crate) fn harmless(mut options: EngineOptions) -> EngineOptions {
    options
        .extra
        .retain(|name, _| !FILE_WORDS.iter().any(|word| name.to_lowercase().contains(word)));
    options
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_read_back_but_none_that_names_a_file_is_taken() {
        let text = "Debug Log File=.bashrc, Motto=slow, then fast, Style=3";
        assert_eq!(write(&read(16, text)), text);
        assert_eq!(harmless(read(16, text)).to_string(), "Hash=16, Motto=slow, then fast, Style=3");
    }
}
