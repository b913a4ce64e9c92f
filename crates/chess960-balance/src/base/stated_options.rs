//! Converts engine options to and from the text in a table's `options` column.

use mbi_records::EngineOptions;

const SEPARATOR: &str = ", ";
/// An option whose name contains one of these words may make an engine read or write a file.
const FILE_WORDS: [&str; 5] = ["file", "path", "log", "dir", "folder"];

/// Formats all options but the hash size, as in `Slow Mover=50, Style=3`.
pub(crate) fn format(options: &EngineOptions) -> String {
    let settings: Vec<String> =
        options.extra.iter().map(|(name, value)| format!("{name}={value}")).collect();
    settings.join(SEPARATOR)
}

/// Parses the text that [`format()`] writes, and adds the hash size.
pub(crate) fn parse(hash_mb: u32, text: &str) -> EngineOptions {
    let mut settings: Vec<(String, String)> = Vec::new();
    for part in text.split(SEPARATOR) {
        if let Some((name, value)) = part.split_once('=') {
            settings.push((name.into(), value.into()));
        } else if let Some((_, value)) = settings.last_mut() {
            // A part without `=` continues the previous value, which contained the separator.
            value.push_str(SEPARATOR);
            value.push_str(part);
        }
    }

    let mut options = EngineOptions::default();
    options.hash_mb = hash_mb;
    options.extra = settings.into_iter().collect();
    options
}

/// Removes every option that may name a file, so that a stranger's table cannot make the engine
/// read or write one.
pub(crate) fn without_file_options(mut options: EngineOptions) -> EngineOptions {
    options.extra.retain(|name, _| {
        let name = name.to_lowercase();
        !FILE_WORDS.iter().any(|word| name.contains(word))
    });
    options
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_round_trip_and_those_that_name_a_file_can_be_removed() {
        let text = "Debug Log File=.bashrc, Motto=slow, then fast, Style=3";
        let options = parse(16, text);
        assert_eq!(format(&options), text);
        assert_eq!(
            without_file_options(options).to_string(),
            "Hash=16, Motto=slow, then fast, Style=3"
        );
    }
}
