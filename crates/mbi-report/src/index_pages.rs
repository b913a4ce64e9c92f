//! The pages of a report of starts: Look up, Ranking, Events and Method.

mod method;
mod ranking;

use mbi_positions::Sp;
use mbi_stats::RankBy;
use serde_json::{Value, json};

use self::{method::MethodPage, ranking::RankingPage};
use crate::{
    file::ReportFile,
    index::IndexReport,
    parts::Parts,
    site::{Page, Subject, assemble},
    steps::IllegalMove,
};

impl IndexReport<'_> {
    /// Renders the report's files, with the entry page first.
    ///
    /// # Errors
    ///
    /// Fails if a variation or a play-out holds an illegal move.
    pub fn render(&self) -> Result<Vec<ReportFile>, IllegalMove> {
        let about = self.about;
        let ranking = RankingPage::new(self);

        let mut parts = Parts::new(about);
        for start in &self.starts {
            let data = parts.start_mut(start.sp.into());
            data.line = start.line.as_ref();
            data.moves = start.moves.as_ref();
            data.annotations.standing = Some(ranking.standing_of(start));
        }
        // Pass no grids, since those hold the packed values of pairs.
        let part_files = parts.render(|_| ())?;

        let pages = [
            Page::look_up(about, Subject::Starts, self.look_up_data(&ranking)),
            Page::ranking(&ranking),
            Page::events(about, Subject::Starts),
            Page::method(about, &MethodPage::new(&ranking)),
        ];
        Ok(assemble(about, Subject::Starts, &pages, part_files))
    }

    /// Returns the data of the look-up's script, which is `IndexData` in `starts-page.js`.
    fn look_up_data(&self, ranking: &RankingPage<'_>) -> Value {
        let starts: Vec<Sp> = ranking.rows.iter().map(|start| start.sp).collect();
        json!({
            "budget": self.budget_in_words(),
            "nodes": self.budget.map(|nodes| nodes.to_string()),
            "label": ranking.mbi_label,
            "rank_by": self.ranked_by(),
            "starts": starts,
        })
    }

    /// Returns the words that follow "search", such as ` of 8M nodes`. They are empty if the
    /// budget is unknown.
    fn budget_in_words(&self) -> String {
        self.budget.map(|nodes| format!(" of {nodes} nodes")).unwrap_or_default()
    }

    /// Returns the words that follow "ranked by". `starts-page.js` tests for the exact words
    /// `distance from zero`, so the two must change together.
    fn ranked_by(&self) -> &'static str {
        if self.rank_by == RankBy::Signed { "signed value" } else { "distance from zero" }
    }
}
