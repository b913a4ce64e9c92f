use serde::Serialize;

/// The name of the file that a reader opens.
pub const ENTRY_PAGE: &str = "index.html";

/// The files that a page offers as downloads, if it is the entry page of a report of any release.
pub fn downloads_of(page: &str) -> Option<Vec<String>> {
    let links = page.split(r#"<li><a class="button" href="./"#).skip(1);
    let names = links.filter_map(|link| Some(link.split_once(r#"" download"#)?.0.to_owned()));
    page.contains("<p>Made with chess960-balance.</p>").then(|| names.collect())
}

/// The other pages and the scripts of a report, as its entry page lists them. A report of release
/// 1.1.0 or earlier has none.
pub fn files_of(page: &str) -> Vec<String> {
    let listed = page.split(r#"<meta name="report-file" content=""#).skip(1);
    listed.filter_map(|entry| Some(entry.split_once('"')?.0.to_owned())).collect()
}

/// One file of a report.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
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
