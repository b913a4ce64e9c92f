//! A record's *origin* is the engine and the options that produced it. A folder admits only records
//! whose origin is that of its manifest.
//!
//! A record's *body* is the record as JSON, such as `{"search":{"origin":{…},"pair":…}}`. Each body
//! has its own `origin` field, because a header for the whole file would be lost with one damaged
//! line, and would not follow lines that are copied from file to file.

use std::{borrow::Cow, collections::BTreeMap, fmt};

use mbi_records::EngineOptions;
use serde::{Deserialize, Serialize};

use crate::{DatasetError, RecordPlace};

/// Everything but the position and the budget that determines a search's result.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Origin {
    fingerprint: String,
    #[serde(flatten)]
    options: EngineOptions,
}

impl Origin {
    /// Returns the origin that a record's body states, if any.
    pub(crate) fn of_body(body: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct Fields {
            origin: Origin,
        }
        let by_kind: BTreeMap<String, Fields> = serde_json::from_str(body).ok()?;
        by_kind.into_values().next().map(|fields| fields.origin)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the engine with fingerprint {} and {}", self.fingerprint, self.options)
    }
}

/// Decides which records belong in a folder, and adds the folder's origin to new records.
#[derive(Debug, Clone, Default)]
pub(crate) struct OriginPolicy {
    /// The origin in the folder's manifest. A journal without a manifest has none.
    pub(crate) origin: Option<Origin>,
    /// The `origin` field as it is written, with the comma that follows. Empty if there is no
    /// origin.
    json_field: String,
    /// Whether a record that states no origin is rejected. It is false without a manifest, and for
    /// format 1, whose records state no origin and are assumed to be from the manifest's engine.
    requires_origin: bool,
}

impl OriginPolicy {
    /// Creates the policy of a folder whose manifest names this engine and these options.
    pub(crate) fn new(fingerprint: String, options: EngineOptions, format_version: u32) -> Self {
        let origin = Origin { fingerprint, options };
        let json = serde_json::to_string(&origin).expect("an origin is plain data");
        let json_field = format!(r#""origin":{json},"#);
        Self { origin: Some(origin), json_field, requires_origin: format_version > 1 }
    }

    /// Adds the folder's origin to the body of a new record, which must not state one yet.
    pub(crate) fn add_origin(&self, body: &str) -> String {
        let offset = first_field_offset(body).expect("each of our records has fields");
        self.insert_field(body, offset)
    }

    /// Adds the folder's origin to a stored body, unless the body already states an origin.
    pub(crate) fn add_origin_if_missing<'a>(&self, body: &'a str) -> Cow<'a, str> {
        if let Some(offset) = first_field_offset(body)
            && !self.begins_with_our_origin(body)
            && Origin::of_body(body).is_none()
        {
            return self.insert_field(body, offset).into();
        }
        body.into()
    }

    /// Returns whether the record with this body belongs in the folder.
    pub(crate) fn admits(&self, body: &str) -> bool {
        if self.begins_with_our_origin(body) {
            return true;
        }
        match Origin::of_body(body) {
            Some(origin) => Some(origin) == self.origin,
            None => !self.requires_origin,
        }
    }

    /// Returns the error for a record that does not belong in the folder. `stated` is the origin
    /// that the record states, if any.
    pub(crate) fn foreign_record_error(
        &self,
        record: RecordPlace,
        stated: Option<&Origin>,
    ) -> DatasetError {
        let reason = match (stated, &self.origin) {
            (Some(stated), Some(expected)) => {
                format!("it is from {stated}, and the run is of {expected}")
            }
            (Some(stated), None) => format!("it is from {stated}, and the folder has no manifest"),
            (None, _) => {
                "it does not say which engine it is from. Files of release 1.0.0 never do, \
                          so add such results by merging their own folder"
                    .into()
            }
        };
        DatasetError::ForeignRecord(record, reason)
    }

    /// Returns whether a body begins with the folder's origin, exactly as it is written. Nearly all
    /// bodies do, and this test spares parsing them.
    fn begins_with_our_origin(&self, body: &str) -> bool {
        self.origin.is_some()
            && first_field_offset(body)
                .is_some_and(|offset| body[offset..].starts_with(&self.json_field))
    }

    fn insert_field(&self, body: &str, offset: usize) -> String {
        [&body[..offset], &self.json_field, &body[offset..]].concat()
    }
}

/// Returns the offset of the first field in a body, such as that of `"pair"` in
/// `{"search":{"pair":…}}`.
fn first_field_offset(body: &str) -> Option<usize> {
    let (kind, rest) = body.split_once(':')?;
    let fields = rest.trim_ascii_start().strip_prefix('{')?.trim_ascii_start();
    let is_record = kind.starts_with('{') && fields.starts_with('"');
    is_record.then_some(body.len() - fields.len())
}
