/// The name of the file that a reader opens.
pub const ENTRY_PAGE: &str = "index.html";

/// The files that a page offers as downloads, if it is the entry page of a report of any release.
pub fn downloads_of(page: &str) -> Option<Vec<String>> {
    let links = page.split(r#"<li><a class="button" href="./"#).skip(1);
    let names = links.filter_map(|link| Some(link.split_once(r#"" download"#)?.0.to_owned()));
    page.contains("<p>Made with chess960-balance.</p>").then(|| names.collect())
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
    pub(crate) fn entry_page(page: &impl ToString) -> Self {
        Self { name: ENTRY_PAGE.to_owned(), contents: page.to_string() }
    }
}
