//! What all pages of a report share: the frame around them, and the data that every script reads.

use std::collections::BTreeMap;

use askama::Template;
use mbi_positions::{Pair, Sp, Square};
use serde::Serialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{
    about::About,
    assets::Assets,
    download::DownloadInfo,
    file::{ENTRY_PAGE, ReportFile},
    source::Part,
};

const BACK_RANKS_PAGE: &str = "ranks.html";

/// How many bytes of the data files' hash make up their version.
const VERSION_BYTES: usize = 4;

/// What a report is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    Starts,
    Pairs,
}

impl Subject {
    fn title(self) -> &'static str {
        match self {
            Self::Starts => "Chess960 balance",
            Self::Pairs => "Double Fischer Random balance",
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Starts => "start",
            Self::Pairs => "pair",
        }
    }

    /// Returns the text of the link to the companion report, which has the other subject.
    fn other_report_label(self) -> &'static str {
        match self {
            Self::Starts => "Pairs",
            Self::Pairs => "Starts",
        }
    }
}

/// One page, without its frame.
pub(crate) struct Page {
    file: &'static str,
    /// The page's name in the navigation bar.
    label: &'static str,
    /// The module in `assets/js` where the page's script begins.
    module: &'static str,
    body: String,
    /// The data that only this page's script reads.
    data: Value,
    /// The parts of the report whose numbers the page shows. The footer names the source of each.
    credited: &'static [Part],
}

/// The board, with the answer for one start or pair.
#[derive(Template)]
#[template(path = "look-up.html")]
struct LookUpPage<'a> {
    about: &'a About,
    subject: Subject,
}

/// The forms for draws and events.
#[derive(Template)]
#[template(path = "events.html")]
struct EventsPage<'a> {
    about: &'a About,
    subject: Subject,
}

impl Page {
    pub(crate) fn look_up(about: &About, subject: Subject, data: Value) -> Self {
        let module = match subject {
            Subject::Starts => "starts-page.js",
            Subject::Pairs => "pairs-page.js",
        };
        // The footer names the source of the engine's games only if there are play-outs, since the
        // look-up shows no other games of the engine.
        let credited = if about.playouts.is_empty() {
            &[Part::Values, Part::Consensus, Part::Moves, Part::Estimates]
        } else {
            Part::ALL
        };
        let body = LookUpPage { about, subject }.to_string();
        Self { file: ENTRY_PAGE, label: "Look up", module, body, data, credited }
    }

    pub(crate) fn ranking(body: &impl ToString) -> Self {
        Self {
            file: "ranking.html",
            label: "Ranking",
            module: "ranking-page.js",
            body: body.to_string(),
            data: Value::Null,
            credited: &[Part::Values, Part::Consensus, Part::Moves],
        }
    }

    pub(crate) fn map(body: &impl ToString, data: Value) -> Self {
        Self {
            file: "map.html",
            label: "Map",
            module: "map-page.js",
            body: body.to_string(),
            data,
            credited: &[Part::Values, Part::Estimates],
        }
    }

    pub(crate) fn find(body: &impl ToString, data: Value) -> Self {
        Self {
            file: "find.html",
            label: "Find",
            module: "find-page.js",
            body: body.to_string(),
            data,
            credited: &[Part::Values, Part::Estimates],
        }
    }

    pub(crate) fn back_ranks(body: &impl ToString) -> Self {
        Self {
            file: BACK_RANKS_PAGE,
            label: "Back ranks",
            module: "ranking-page.js",
            body: body.to_string(),
            data: Value::Null,
            credited: &[Part::Estimates],
        }
    }

    pub(crate) fn events(about: &About, subject: Subject) -> Self {
        Self {
            file: "events.html",
            label: "Events",
            module: "events-page.js",
            body: EventsPage { about, subject }.to_string(),
            data: json!(about.pool),
            credited: &[Part::Values, Part::Consensus],
        }
    }

    pub(crate) fn method(about: &About, body: &impl ToString) -> Self {
        let files_with_copy = about
            .downloads
            .iter()
            .filter(|download| download.copy.is_some())
            .map(|download| download.file.as_str())
            .collect();
        Self {
            file: "method.html",
            label: "Method",
            module: "method-page.js",
            body: body.to_string(),
            data: files_with_copy,
            credited: Part::ALL,
        }
    }

    /// Returns whether the navigation bar lists the page. On a phone the bar has no room for the
    /// back ranks, so the Find page links to them instead.
    fn is_in_navigation(&self) -> bool {
        self.file != BACK_RANKS_PAGE
    }
}

/// A whole HTML document: one page inside the navigation bar, the footer and the assets.
#[derive(Template)]
#[template(path = "page.html")]
struct Document<'a> {
    about: &'a About,
    subject: Subject,
    pages: &'a [Page],
    page: &'a Page,
    assets: Assets,
    /// The JSON that the page's script reads.
    data: String,
}

/// Returns all files of a report: first the `pages` in their order, then the `data_files` that
/// they load, and then the copies of downloads.
pub(crate) fn assemble(
    about: &About,
    subject: Subject,
    pages: &[Page],
    mut data_files: Vec<ReportFile>,
) -> Vec<ReportFile> {
    data_files.extend(about.downloads.iter().filter_map(DownloadInfo::copy_script));
    let shared = SharedData::new(about, &data_files);

    let mut files = Vec::new();
    for page in pages {
        let data = escape_for_script(&json!({ "shared": shared, "page": page.data }));
        let assets = Assets::for_page(page.module);
        let document = Document { about, subject, pages, page, assets, data };
        files.push(ReportFile { name: page.file.into(), contents: document.to_string() });
    }
    files.extend(data_files);
    files
}

/// Serializes JSON for the inside of a `<script>` element. Only a `<` could end that element, and
/// JSON has one only inside strings, where it can be escaped.
fn escape_for_script(data: &Value) -> String {
    data.to_string().replace('<', "\\u003c")
}

/// The data that the script of every page reads. `data.js` declares the same shape.
#[derive(Serialize)]
struct SharedData {
    /// The pieces of each back rank, such as `RNBQKBNR`, in order of number.
    setups: Vec<&'static str>,
    /// For each back rank, the file letters of its undefended pawns as one string, such as `ad`.
    loose: Vec<String>,
    /// A sentence on how each castling is played. Its key is the squares of king and rook, such as
    /// `e1h1`.
    castlings: BTreeMap<String, String>,
    /// A hash of the data files. Scripts add it to the address of each file that they load, so that
    /// a browser cannot mix cached old data with a new page.
    version: String,
    /// The address of the companion report, which has the other subject.
    linked: Option<String>,
}

impl SharedData {
    fn new(about: &About, data_files: &[ReportFile]) -> Self {
        let mut loose = Vec::new();
        let mut castlings = BTreeMap::new();
        for sp in Sp::all() {
            let facts = Pair::from(sp).facts();
            let white_pawns = facts.undefended.into_iter().filter(|pawn| pawn.rank() == 2);
            loose.push(white_pawns.map(Square::file).collect());
            for castle in facts.castling {
                let squares = format!("{}{}", castle.king_from, castle.rook_from);
                castlings.entry(squares).or_insert_with(|| castle.to_string());
            }
        }
        Self {
            setups: Sp::all().map(Sp::setup).collect(),
            loose,
            castlings,
            version: version_of(data_files),
            linked: about.linked_page(),
        }
    }
}

/// Returns a short hash of the files' contents, in hexadecimal.
fn version_of(files: &[ReportFile]) -> String {
    let mut hasher = Sha256::new();
    for file in files {
        hasher.update(&file.contents);
    }
    hasher.finalize()[..VERSION_BYTES].iter().map(|byte| format!("{byte:02x}")).collect()
}
