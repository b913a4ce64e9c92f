//! The files that a report consists of.

use serde::Serialize;

/// The name of the file that a reader opens.
pub const ENTRY_PAGE: &str = "index.html";

/// One file of a report.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReportFile {
    /// The file's name within the report's folder.
    pub name: String,
    /// The file's text.
    pub contents: String,
}

impl ReportFile {
    /// Returns a script that hands `contents` to the page which loads it, through `loadFile` in
    /// `data.js`. A page that is opened from `file://` may not read a file in any other way.
    pub(crate) fn data_script(name: String, contents: &impl Serialize) -> Self {
        let json = serde_json::to_string(contents).expect("every map key is a string or a number");
        Self { name, contents: format!("document.currentScript.contents = {json};\n") }
    }
}
