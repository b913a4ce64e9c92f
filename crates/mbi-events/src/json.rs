//! Reading an event from JSON, and recognising an event file.

use std::{fmt, io::Read};

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

use crate::error::EventError;
use crate::record::{EVENT_FORMAT, EventRecord};

/// The most JSON values that an event may have, counted roughly by its commas before parsing. An
/// event among all pairs has four lists of 921,600 values, and a far larger file would use up the
/// memory.
const MAX_VALUES: usize = 5_000_000;

/// The format version alone. It is read first, because a later format may change all the rest.
#[derive(Deserialize)]
struct Version {
    event_format: u32,
}

impl EventRecord {
    /// Reads an event of any release up to this one. It does not check the event: see
    /// [`EventRecord::faults`].
    pub fn from_json(text: &str) -> Result<Self, EventError> {
        let commas = text.bytes().filter(|byte| *byte == b',').count();
        if commas > MAX_VALUES {
            let cause = "it holds more than an event among all pairs does";
            return Err(EventError::Unreadable(cause.into()));
        }

        let unreadable = |cause: serde_json::Error| EventError::Unreadable(cause.to_string());
        match serde_json::from_str::<Version>(text).map_err(unreadable)?.event_format {
            0 => Err(EventError::Unreadable("no release writes format 0".into())),
            1..=EVENT_FORMAT => serde_json::from_str(text).map_err(unreadable),
            other => Err(EventError::NewerFormat(other)),
        }
    }
}

/// Returns whether a text is meant as an event, which is a JSON object with the field
/// `event_format`. Nothing after that field's name is read, so an event that is damaged further on
/// still counts.
pub fn is_event(text: impl Read) -> bool {
    let mut has_format_field = false;
    let visitor = FormatFieldVisitor { has_format_field: &mut has_format_field };
    // The visitor stops inside the object, which the parser reports as an error. So the parser's
    // result is ignored, and the visitor sets a flag instead.
    let _ = serde_json::Deserializer::from_reader(text).deserialize_map(visitor);
    has_format_field
}

/// Skips the fields of an object until it meets `event_format`.
struct FormatFieldVisitor<'a> {
    has_format_field: &'a mut bool,
}

impl<'de> Visitor<'de> for FormatFieldVisitor<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(name) = fields.next_key::<String>()? {
            if name == "event_format" {
                *self.has_format_field = true;
                break;
            }
            fields.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
