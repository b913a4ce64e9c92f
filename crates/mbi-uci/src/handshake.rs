//! The `uci` handshake, in which an engine gives its name and options, and the checks on the
//! options that we then set.

use mbi_records::EngineOptions;
use vampirc_uci::{UciMessage, UciOptionConfig};

use crate::{EngineError, deadline::Deadline, process::Process};

const MAX_OPTIONS: usize = 10_000;
const MAX_VALUE_BYTES: usize = 4096;
/// Any number of up to this many digits fits into an `i64`.
const MAX_NUMBER_DIGITS: usize = 18;
/// The most characters of an engine's name that are kept.
const MAX_NAME_CHARS: usize = 100;
/// The most characters of a refused value that an error message repeats.
const MAX_EXCERPT_CHARS: usize = 100;

/// An option that may have only one value, because the published method prescribes it or because
/// searches must be repeatable.
struct FixedOption {
    name: &'static str,
    value: &'static str,
    /// Why any other value is refused.
    reason: &'static str,
}

const FIXED_OPTIONS: [FixedOption; 6] = [
    FixedOption {
        name: "Threads",
        value: "1",
        reason: "a search on several threads cannot be repeated; use more workers",
    },
    FixedOption {
        name: "UCI_Chess960",
        value: "true",
        reason: "every position is searched under Chess960 rules",
    },
    FixedOption {
        name: "UCI_ShowWDL",
        value: "true",
        reason: "win, draw and loss are stored with every search",
    },
    FixedOption { name: "MultiPV", value: "1", reason: "the method reads a single variation" },
    FixedOption {
        name: "Skill Level",
        value: "20",
        reason: "a weakened engine picks moves at random",
    },
    FixedOption {
        name: "UCI_LimitStrength",
        value: "false",
        reason: "a weakened engine picks moves at random",
    },
];

/// What an engine declared between `uci` and `uciok`.
#[derive(Debug, Default)]
pub(crate) struct Handshake {
    pub(crate) name: Option<String>,
    options: Vec<UciOptionConfig>,
}

impl Handshake {
    /// Sends `uci`, and reads the engine's answer up to `uciok`.
    pub(crate) fn perform(
        process: &mut Process,
        mut deadline: Deadline,
    ) -> Result<Self, EngineError> {
        process.send(UciMessage::Uci.to_string())?;
        let mut handshake = Self::default();
        loop {
            match process.read_line(&mut deadline)?.as_str() {
                "uciok" => return Ok(handshake),
                line => handshake.parse_line(line),
            }
        }
    }

    fn parse_line(&mut self, line: &str) {
        if let Some(name) = line.strip_prefix("id name ") {
            let printable = name.trim().chars().filter(|c| !c.is_control());
            self.name = Some(printable.take(MAX_NAME_CHARS).collect());
        } else if line.starts_with("option ")
            && self.options.len() < MAX_OPTIONS
            && let Some(option) = parse_option(line)
        {
            self.options.push(option);
        }
    }

    /// Looks up an option by name, ignoring case as UCI does.
    pub(crate) fn option(&self, name: &str) -> Result<&UciOptionConfig, EngineError> {
        let name = name.trim();
        self.options
            .iter()
            .find(|option| option.get_name().eq_ignore_ascii_case(name))
            .ok_or_else(|| EngineError::UnknownOption(name.into(), self.option_names()))
    }

    fn option_names(&self) -> Vec<String> {
        self.options.iter().map(|option| option.get_name().to_owned()).collect()
    }

    /// Returns the largest value of `MultiPV`, or 1 if the engine has no such option.
    pub(crate) fn max_multipv(&self) -> u32 {
        match self.option("MultiPV") {
            Ok(UciOptionConfig::Spin { max: Some(max), .. }) => {
                (*max).clamp(1, u32::MAX.into()) as u32
            }
            Ok(UciOptionConfig::Spin { max: None, .. }) => u32::MAX,
            _ => 1,
        }
    }

    /// Checks the requested options against those that the engine declared.
    ///
    /// The result spells names and values as the engine does, and leaves out the fixed options, so
    /// that equal settings compare equal.
    pub(crate) fn resolve(&self, requested: &EngineOptions) -> Result<EngineOptions, EngineError> {
        if self.option("UCI_Chess960").is_err() {
            return Err(EngineError::NoChess960);
        }

        let mut resolved = EngineOptions::default();
        resolved.hash_mb = requested.hash_mb;
        for (requested_name, value) in &requested.extra {
            let option = self.option(requested_name)?;
            let name = option.get_name();
            let fixed = FIXED_OPTIONS.iter().find(|fixed| fixed.name.eq_ignore_ascii_case(name));
            if let Some(fixed) = fixed {
                if !fixed.value.eq_ignore_ascii_case(value.trim()) {
                    return Err(bad_option(option, value, fixed.reason));
                }
            } else if name.eq_ignore_ascii_case("Hash") {
                return Err(bad_option(option, value, "the hash size is a setting of its own"));
            } else {
                resolved.extra.insert(name.into(), check_value(option, value)?);
            }
        }

        check_value(self.option("Hash")?, &resolved.hash_mb.to_string())?;
        Ok(resolved)
    }

    /// Returns the `setoption` commands for the standard options (`Threads`, `Hash`, `UCI_Chess960`
    /// and `UCI_ShowWDL`), and then for the extra ones in `options`, which must come from
    /// [`Handshake::resolve`]. An option that the engine lacks is left out.
    pub(crate) fn setoption_commands(&self, options: &EngineOptions) -> Vec<String> {
        let hash = options.hash_mb.to_string();
        let standard =
            [("Threads", "1"), ("Hash", &hash), ("UCI_Chess960", "true"), ("UCI_ShowWDL", "true")];
        let extra = options.extra.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        standard
            .into_iter()
            .chain(extra)
            .filter(|(name, _)| self.option(name).is_ok())
            .map(|(name, value)| setoption_command(name, value))
            .collect()
    }

    /// Returns the network files that the engine loads, which are the values of its `EvalFile…`
    /// options.
    pub(crate) fn networks(&self, options: &EngineOptions) -> Vec<String> {
        let mut networks = Vec::new();
        for option in &self.options {
            if let UciOptionConfig::String { name, default } = option
                && name.starts_with("EvalFile")
                && let Some(file) = options.extra.get(name).or(default.as_ref())
                && !file.is_empty()
            {
                networks.push(file.clone());
            }
        }
        networks
    }
}

/// Parses an `option` line, working around two faults of vampirc-uci: it panics on a number that
/// exceeds 64 bits, and fails on an empty default.
fn parse_option(line: &str) -> Option<UciOptionConfig> {
    if line.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() > MAX_NUMBER_DIGITS) {
        return None;
    }
    match vampirc_uci::parse_one(line.strip_suffix(" default").unwrap_or(line)) {
        UciMessage::Option(option) => Some(option),
        _ => None,
    }
}

pub(crate) fn setoption_command(name: &str, value: &str) -> String {
    UciMessage::SetOption { name: name.into(), value: Some(value.into()) }.to_string()
}

/// Checks `value` against the option's type and range, and returns its canonical spelling.
fn check_value(option: &UciOptionConfig, value: &str) -> Result<String, EngineError> {
    let text = value.trim();
    let invalid = |reason: &str| bad_option(option, value, reason);

    // A line break would start a command of its own.
    if text.contains(char::is_control) || text.len() > MAX_VALUE_BYTES {
        return Err(invalid(&format!("give one line of at most {MAX_VALUE_BYTES} bytes")));
    }

    match option {
        UciOptionConfig::Check { .. } => match text.to_ascii_lowercase().parse::<bool>() {
            Ok(flag) => Ok(flag.to_string()),
            Err(_) => Err(invalid("give true or false")),
        },
        UciOptionConfig::Spin { min, max, .. } => {
            let min = min.unwrap_or(i64::MIN);
            let max = max.unwrap_or(i64::MAX);
            match text.parse::<i64>() {
                Ok(number) if (min..=max).contains(&number) => Ok(number.to_string()),
                _ => Err(invalid(&format!("give a whole number from {min} to {max}"))),
            }
        }
        UciOptionConfig::Combo { var: choices, .. } => choices
            .iter()
            .find(|choice| choice.eq_ignore_ascii_case(text))
            .cloned()
            .ok_or_else(|| invalid(&format!("give one of {}", choices.join(", ")))),
        UciOptionConfig::Button { .. } => Err(invalid("it is a button, which takes no value")),
        UciOptionConfig::String { .. } => Ok(text.into()),
    }
}

fn bad_option(option: &UciOptionConfig, value: &str, reason: &str) -> EngineError {
    let value = value.chars().take(MAX_EXCERPT_CHARS).collect();
    EngineError::BadOption { name: option.get_name().into(), value, reason: reason.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve(name: &str, value: &str) -> Result<EngineOptions, EngineError> {
        let mut handshake = Handshake::default();
        for line in [
            "Some engine 1.0, a banner",
            "option name Huge type spin default 0 min 0 max 99999999999999999999",
            "option name Debug Log File type string default",
            "option name Threads type spin default 1 min 1 max 8",
            "option name Hash type spin default 16 min 1 max 1024",
            "option name Slow Mover type spin default 100 min 10 max 1000",
            "option name UCI_Chess960 type check default false",
        ] {
            handshake.parse_line(line);
        }
        let mut options = EngineOptions::default();
        options.extra.insert(name.into(), value.into());
        handshake.resolve(&options)
    }

    #[test]
    fn equal_settings_resolve_alike() {
        assert_eq!(resolve("slow mover", " 050").unwrap(), resolve("Slow Mover", "50").unwrap());
        assert_eq!(resolve("threads", "1").unwrap(), EngineOptions::default());
    }

    #[test]
    fn a_refused_option_says_what_to_give_instead() {
        for (name, value, fix) in [
            ("Contempt", "1", "it has: Debug Log File, Threads, Hash"),
            ("Slow Mover", "5", "from 10 to 1000"),
            ("Threads", "2", "more workers"),
            ("Hash", "64", "a setting of its own"),
            ("UCI_Chess960", "false", "Chess960 rules"),
            ("Debug Log File", "log\ngo infinite", "one line"),
        ] {
            let message = resolve(name, value).unwrap_err().to_string();
            assert!(message.contains(fix), "{message}");
        }
    }
}
