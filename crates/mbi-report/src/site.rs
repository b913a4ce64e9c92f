//! What all pages of a report share: the frame around them, and the data that every script reads.

use std::collections::BTreeMap;

use askama::Template;
use mbi_positions::{Pair, Sp, Square};
use serde::Serialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{About, ENTRY_PAGE, Offer, Part, ReportFile, assets::Assets};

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

    /// The link's name for a report of the other kind.
    fn other(self) -> &'static str {
        match self {
            Self::Starts => "Pairs",
            Self::Pairs => "Starts",
        }
    }
}

/// One page, without its frame.
pub(crate) struct Page {
    file: &'static str,
    /// Its name in the bar at the top.
    label: &'static str,
    /// The module of `assets/js` that starts it.
    module: &'static str,
    body: String,
    /// What only this page's script reads.
    data: Value,
    /// The parts whose numbers it shows, and which its footer credits.
    shows: &'static [Part],
}

#[derive(Template)]
#[template(path = "look-up.html")]
struct LookUp<'a> {
    about: &'a About,
    subject: Subject,
}

#[derive(Template)]
#[template(path = "events.html")]
struct Events<'a> {
    about: &'a About,
    subject: Subject,
}

impl Page {
    fn new(
        file: &'static str,
        label: &'static str,
        module: &'static str,
        body: &impl ToString,
    ) -> Self {
        Self { file, label, module, body: body.to_string(), data: Value::Null, shows: Part::ALL }
    }

    pub(crate) fn look_up(about: &About, subject: Subject, data: Value) -> Self {
        let module = match subject {
            Subject::Starts => "starts-page.js",
            Subject::Pairs => "pairs-page.js",
        };
        let shows = if about.playouts.is_empty() {
            &[Part::Values, Part::Consensus, Part::Moves, Part::Estimates]
        } else {
            Part::ALL
        };
        Self { data, shows, ..Self::new(ENTRY_PAGE, "Look up", module, &LookUp { about, subject }) }
    }

    pub(crate) fn ranking(body: &impl ToString) -> Self {
        let shows = &[Part::Values, Part::Consensus, Part::Moves];
        Self { shows, ..Self::new("ranking.html", "Ranking", "ranking-page.js", body) }
    }

    pub(crate) fn map(body: &impl ToString, data: Value) -> Self {
        let shows = &[Part::Values, Part::Estimates];
        Self { data, shows, ..Self::new("map.html", "Map", "map-page.js", body) }
    }

    pub(crate) fn find(body: &impl ToString, data: Value) -> Self {
        let shows = &[Part::Values, Part::Estimates];
        Self { data, shows, ..Self::new("find.html", "Find", "find-page.js", body) }
    }

    pub(crate) fn ranks(body: &impl ToString) -> Self {
        let shows = &[Part::Estimates];
        Self { shows, ..Self::new("ranks.html", "Back ranks", "ranking-page.js", body) }
    }

    /// A phone's bar has no room for the ranks, which the finder links to.
    fn is_in_bar(&self) -> bool {
        self.file != "ranks.html"
    }

    pub(crate) fn events(about: &About, subject: Subject) -> Self {
        let page = Self::new("events.html", "Events", "events-page.js", &Events { about, subject });
        Self { data: json!(about.pool), shows: &[Part::Values, Part::Consensus], ..page }
    }

    pub(crate) fn method(about: &About, body: &impl ToString) -> Self {
        let copied = about.downloads.iter().filter(|offer| offer.copy.is_some());
        let data = copied.map(|offer| offer.file.as_str()).collect();
        Self { data, ..Self::new("method.html", "Method", "method-page.js", body) }
    }
}

/// `data.js` has the same shape as a JavaScript type.
#[derive(Serialize)]
struct SharedData {
    setups: Vec<&'static str>,
    /// The files of each rank's undefended pawns.
    loose: Vec<String>,
    /// How each castling is played, by the squares of king and rook, as in `e1h1`.
    castlings: BTreeMap<String, String>,
    /// It changes with the files that scripts load, so that no browser joins old ones to a new page.
    version: String,
    linked: Option<String>,
}

#[derive(Template)]
#[template(path = "page.html")]
struct Framed<'a> {
    about: &'a About,
    subject: Subject,
    pages: &'a [Page],
    page: &'a Page,
    assets: Assets,
    data: String,
}

/// All files of a report, in the order of `pages`, and then the scripts that those load.
pub(crate) fn assemble(
    about: &About,
    subject: Subject,
    pages: &[Page],
    mut loaded: Vec<ReportFile>,
) -> Vec<ReportFile> {
    loaded.extend(about.downloads.iter().filter_map(Offer::script));
    let shared = SharedData::new(about, &loaded);
    let framed = |page: &Page| {
        let data = json!({ "shared": shared, "page": page.data }).to_string();
        // Only a `<` can end the element, and JSON has one nowhere but in strings.
        let (data, assets) = (data.replace('<', "\\u003c"), Assets::of_page(page.module));
        let framed = Framed { about, subject, pages, page, assets, data };
        ReportFile { name: page.file.into(), contents: framed.to_string() }
    };
    let mut files = Vec::from_iter(pages.iter().map(framed));
    files.append(&mut loaded);
    files
}

impl SharedData {
    fn new(about: &About, loaded: &[ReportFile]) -> Self {
        let (mut loose, mut castlings) = (Vec::new(), BTreeMap::new());
        for facts in Sp::all().map(|sp| Pair::from(sp).facts()) {
            let of_white = facts.undefended.into_iter().filter(|pawn| pawn.rank() == 2);
            loose.push(of_white.map(Square::file).collect());
            for castle in facts.castling {
                let squares = format!("{}{}", castle.king_from, castle.rook_from);
                castlings.entry(squares).or_insert_with(|| castle.to_string());
            }
        }
        let digest =
            loaded.iter().fold(Sha256::new(), |all, file| all.chain_update(&file.contents));
        let version = digest.finalize()[..4].iter().map(|byte| format!("{byte:02x}")).collect();
        let setups = Sp::all().map(Sp::setup).collect();
        Self { setups, loose, castlings, version, linked: about.linked_page() }
    }
}
