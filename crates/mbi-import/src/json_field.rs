//! Telling a kind of JSON file by one of its fields.

use std::{
    cell::Cell,
    fmt,
    io::{BufReader, Read},
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

use crate::{archive, sheet::MAX_BYTES};

/// Whether an ordinary file, packed or not, is a JSON object that has this field at its top level.
/// Whatever follows the field's name is not read, so a file that is damaged further on still counts.
pub fn has_json_field(path: &Path, name: &str) -> bool {
    let is_found = Cell::new(false);
    let mut look = |contents: &mut dyn Read, _| {
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(contents);
        let mut json =
            serde_json::Deserializer::from_reader(BufReader::new(text.take(MAX_BYTES as u64)));
        let _ = json.deserialize_map(FieldSearch { name, is_found: &is_found });
        Ok(())
    };
    // Looking into a pipe would use it up.
    if path.is_file() {
        let _ = archive::unpack(path, &Cell::new(0), &mut look);
    }
    is_found.get()
}

struct FieldSearch<'a> {
    name: &'a str,
    is_found: &'a Cell<bool>,
}

impl<'de> Visitor<'de> for FieldSearch<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(name) = fields.next_key::<String>()? {
            if name == self.name {
                self.is_found.set(true);
                break;
            }
            fields.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
