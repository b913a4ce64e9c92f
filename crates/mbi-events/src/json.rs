//! An event as JSON text.

use std::{cell::Cell, fmt, io::Read};

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

use crate::error::EventError;
use crate::record::{EVENT_FORMAT, EventRecord};

/// An event among all pairs has four lists of 921,600. Far more would use up the memory.
const MAX_VALUES: usize = 5_000_000;

#[derive(Deserialize)]
struct Version {
    event_format: u32,
}

impl EventRecord {
    /// Reads an event of any release up to this one, without checking it. See [`EventRecord::faults`].
    pub fn from_json(text: &str) -> Result<Self, EventError> {
        if text.bytes().filter(|byte| *byte == b',').count() > MAX_VALUES {
            let cause = "it holds more than an event among all pairs does";
            return Err(EventError::Unreadable(cause.into()));
        }
        let unreadable = |cause: serde_json::Error| EventError::Unreadable(cause.to_string());
        match serde_json::from_str::<Version>(text).map_err(unreadable)?.event_format {
            1..=EVENT_FORMAT => serde_json::from_str(text).map_err(unreadable),
            other => Err(EventError::NewerFormat(other)),
        }
    }
}

/// Whether a text is meant as an event, which is a JSON object with the field `event_format`. Nothing
/// after that field's name is read, so an event that is damaged further on still counts.
pub fn is_event(text: impl Read) -> bool {
    let is_found = Cell::new(false);
    // The search breaks off inside the object, which the parser takes for an error.
    let _ = serde_json::Deserializer::from_reader(text).deserialize_map(FormatSearch(&is_found));
    is_found.get()
}

struct FormatSearch<'a>(&'a Cell<bool>);

impl<'de> Visitor<'de> for FormatSearch<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(name) = fields.next_key::<String>()? {
            if name == "event_format" {
                self.0.set(true);
                break;
            }
            fields.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
