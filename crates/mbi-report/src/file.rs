use serde::Serialize;

/// The name of the file that a reader opens.
pub const ENTRY_PAGE: &str = "index.html";

/// One file of a report.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReportFile {
    /// Its name within the report's folder.
    pub name: String,
    /// Its text.
    pub contents: String,
}

impl ReportFile {
    /// A script that hands `contents` to the page that loads it. A page on the disk may not read a
    /// file in any other way.
    pub(crate) fn script(name: String, contents: &impl Serialize) -> Self {
        let json = serde_json::to_string(contents).expect("every key is a text or a number");
        Self { name, contents: format!("document.currentScript.contents = {json};\n") }
    }
}
