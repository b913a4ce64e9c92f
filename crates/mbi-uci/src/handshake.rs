//! What an engine says of itself, and the options that we set on it.

use mbi_records::EngineOptions;
use vampirc_uci::{UciMessage, UciOptionConfig};

use crate::{
    EngineError,
    process::{Deadline, Process},
};

const MAX_OPTIONS: usize = 10_000;
const MAX_VALUE_BYTES: usize = 4096;

/// Options that may have only the method's value, with that value and the reason.
const FIXED: [(&str, &str, &str); 6] = [
    ("Threads", "1", "a search on several threads cannot be repeated; use more workers"),
    ("UCI_Chess960", "true", "every position is searched under Chess960 rules"),
    ("UCI_ShowWDL", "true", "win, draw and loss are stored with every search"),
    ("MultiPV", "1", "the method reads a single variation"),
    ("Skill Level", "20", "a weakened engine picks moves at random"),
    ("UCI_LimitStrength", "false", "a weakened engine picks moves at random"),
];

#[derive(Debug, Default)]
pub(crate) struct Handshake {
    pub(crate) name: Option<String>,
    options: Vec<UciOptionConfig>,
}

impl Handshake {
    pub(crate) fn perform(process: &mut Process, mut due: Deadline) -> Result<Self, EngineError> {
        process.send(UciMessage::Uci.to_string())?;
        let mut handshake = Self::default();
        loop {
            match process.read_line(&mut due)?.as_str() {
                "uciok" => return Ok(handshake),
                line => handshake.hear(line),
            }
        }
    }

    fn hear(&mut self, line: &str) {
        if let Some(name) = line.strip_prefix("id name ") {
            let printable = name.trim().chars().filter(|c| !c.is_control());
            self.name = Some(printable.take(100).collect());
        } else if line.starts_with("option ") && self.options.len() < MAX_OPTIONS {
            // vampirc-uci panics on a number past 64 bits, and trips over an empty default.
            let overflows = line.split(|c: char| !c.is_ascii_digit()).any(|run| run.len() > 18);
            let line = line.strip_suffix(" default").unwrap_or(line);
            if !overflows && let UciMessage::Option(option) = vampirc_uci::parse_one(line) {
                self.options.push(option);
            }
        }
    }

    pub(crate) fn option(&self, name: &str) -> Result<&UciOptionConfig, EngineError> {
        let name = name.trim();
        let found = self.options.iter().find(|option| option.get_name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            let known = self.options.iter().map(|option| option.get_name().to_owned());
            EngineError::UnknownOption(name.into(), known.collect())
        })
    }

    pub(crate) fn most_lines(&self) -> u32 {
        match self.option("MultiPV") {
            Ok(UciOptionConfig::Spin { max, .. }) => {
                max.map_or(u32::MAX, |max| max.clamp(1, u32::MAX.into()) as u32)
            }
            _ => 1,
        }
    }

    /// Checks the wanted options, and spells them as the engine does, so that equal settings compare
    /// equal.
    pub(crate) fn resolve(&self, wanted: &EngineOptions) -> Result<EngineOptions, EngineError> {
        self.option("UCI_Chess960").map_err(|_| EngineError::NoChess960)?;
        let mut resolved = EngineOptions::default();
        resolved.hash_mb = wanted.hash_mb;
        for (name, value) in &wanted.extra {
            let option = self.option(name)?;
            let name = option.get_name();
            match FIXED.iter().find(|(fixed, ..)| fixed.eq_ignore_ascii_case(name)) {
                Some((_, only, _)) if only.eq_ignore_ascii_case(value.trim()) => {}
                Some((.., reason)) => return Err(bad_option(option, value, *reason)),
                None if name.eq_ignore_ascii_case("Hash") => {
                    return Err(bad_option(option, value, "the hash size is a setting of its own"));
                }
                None => _ = resolved.extra.insert(name.into(), checked_value(option, value)?),
            }
        }
        checked_value(self.option("Hash")?, &resolved.hash_mb.to_string())?;
        Ok(resolved)
    }

    /// The `setoption` commands for resolved options.
    pub(crate) fn commands(&self, options: &EngineOptions) -> Vec<String> {
        let hash = options.hash_mb.to_string();
        let method =
            [("Threads", "1"), ("Hash", &hash), ("UCI_Chess960", "true"), ("UCI_ShowWDL", "true")];
        let extra = options.extra.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let offered = method.into_iter().chain(extra).filter(|(name, _)| self.option(name).is_ok());
        offered.map(|(name, value)| set_option(name, value)).collect()
    }

    pub(crate) fn networks(&self, options: &EngineOptions) -> Vec<String> {
        let files = self.options.iter().filter_map(|option| match option {
            UciOptionConfig::String { name, default } if name.starts_with("EvalFile") => {
                options.extra.get(name).or(default.as_ref()).cloned()
            }
            _ => None,
        });
        files.filter(|file| !file.is_empty()).collect()
    }
}

pub(crate) fn set_option(name: &str, value: &str) -> String {
    UciMessage::SetOption { name: name.into(), value: Some(value.into()) }.to_string()
}

fn checked_value(option: &UciOptionConfig, value: &str) -> Result<String, EngineError> {
    let text = value.trim();
    let checked = match option {
        // A line end would start a command of its own.
        _ if text.contains(char::is_control) || text.len() > MAX_VALUE_BYTES => {
            Err(format!("give one line of at most {MAX_VALUE_BYTES} bytes"))
        }
        UciOptionConfig::Check { .. } => match text.to_ascii_lowercase() {
            text if text == "true" || text == "false" => Ok(text),
            _ => Err("give true or false".into()),
        },
        UciOptionConfig::Spin { min, max, .. } => {
            let (min, max) = (min.unwrap_or(i64::MIN), max.unwrap_or(i64::MAX));
            let number = text.parse::<i64>().ok().filter(|number| (min..=max).contains(number));
            number.map(|n| n.to_string()).ok_or(format!("give a whole number from {min} to {max}"))
        }
        UciOptionConfig::Combo { var, .. } => {
            let choice = var.iter().find(|choice| choice.eq_ignore_ascii_case(text));
            choice.cloned().ok_or(format!("give one of {}", var.join(", ")))
        }
        UciOptionConfig::Button { .. } => Err("it is a button, which takes no value".into()),
        UciOptionConfig::String { .. } => Ok(text.into()),
    };
    checked.map_err(|reason| bad_option(option, value, reason))
}

fn bad_option(option: &UciOptionConfig, value: &str, reason: impl Into<String>) -> EngineError {
    let value = value.chars().take(100).collect();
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
            handshake.hear(line);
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
    fn refusals_say_what_would_do() {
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
