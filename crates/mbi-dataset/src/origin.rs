//! Whose results a record holds, and whose a folder may hold.
//!
//! Each record has its own `origin` field. A header would be lost with one damaged line, and would
//! not follow lines that are copied from file to file.

use std::{borrow::Cow, collections::BTreeMap, fmt};

use mbi_records::EngineOptions;
use serde::{Deserialize, Serialize};

use crate::{DatasetError, RecordPlace};

/// All that decides a search, beside the position and the budget.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Origin {
    fingerprint: String,
    #[serde(flatten)]
    options: EngineOptions,
}

impl Origin {
    /// The origin that a record's body states.
    pub(crate) fn stated_in(body: &str) -> Option<Self> {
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

/// Which records belong in a folder, by its manifest.
#[derive(Debug, Clone, Default)]
pub(crate) struct Owner {
    /// A journal without a manifest has none.
    pub(crate) origin: Option<Origin>,
    /// The `origin` field as we write it, with the comma that follows.
    field: String,
    /// Records of format 1 state no origin, and are trusted for where they lie.
    requires_origin: bool,
}

impl Owner {
    /// The owner of a folder whose manifest names this engine and these options.
    pub(crate) fn new(fingerprint: String, options: EngineOptions, format_version: u32) -> Self {
        let origin = Origin { fingerprint, options };
        let json = serde_json::to_string(&origin).expect("an origin is plain data");
        let field = format!(r#""origin":{json},"#);
        Self { origin: Some(origin), field, requires_origin: format_version > 1 }
    }

    /// The body with this owner as its origin, unless it states one.
    pub(crate) fn label<'a>(&self, body: &'a str) -> Cow<'a, str> {
        match first_field(body) {
            Some(at) if !self.has_labelled(body) && Origin::stated_in(body).is_none() => {
                self.label_at(body, at).into()
            }
            _ => body.into(),
        }
    }

    /// As [`Owner::label`], for a body that is known to state no origin.
    pub(crate) fn label_new(&self, body: &str) -> String {
        self.label_at(body, first_field(body).expect("each of our records has fields"))
    }

    fn label_at(&self, body: &str, at: usize) -> String {
        [&body[..at], &self.field, &body[at..]].concat()
    }

    fn has_labelled(&self, body: &str) -> bool {
        first_field(body).is_some_and(|at| body[at..].starts_with(&self.field))
            && self.origin.is_some()
    }

    /// Whether a record belongs here.
    pub(crate) fn admits(&self, body: &str) -> bool {
        self.has_labelled(body)
            || match Origin::stated_in(body) {
                None => !self.requires_origin,
                stated => stated == self.origin,
            }
    }

    /// The error for a record of `stated` origin that does not belong here.
    pub(crate) fn refuse(&self, place: RecordPlace, stated: Option<&Origin>) -> DatasetError {
        let reason = match (stated, &self.origin) {
            (Some(stated), Some(own)) => format!("it is from {stated}, and the run is of {own}"),
            (Some(stated), None) => format!("it is from {stated}, and the folder has no manifest"),
            (None, _) => "it does not say which engine it is from, as no file of release 1.0.0 \
                          does; `merge` takes such results from their own folder"
                .into(),
        };
        DatasetError::ForeignRecord(place, reason)
    }
}

/// Where the first field begins in a body such as `{"search":{"pair":…}}`.
fn first_field(body: &str) -> Option<usize> {
    let (kind, rest) = body.split_once(':')?;
    let fields = rest.trim_ascii_start().strip_prefix('{')?.trim_ascii_start();
    (kind.starts_with('{') && fields.starts_with('"')).then_some(body.len() - fields.len())
}
