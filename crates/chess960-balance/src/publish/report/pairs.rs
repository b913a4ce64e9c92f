//! Explored pairs, as their pages take them.

use mbi_positions::Pair;
use mbi_report::{self as pages, Bands, ExploredPair, Figure, Hunt, PairsReport, RatedPair};
use mbi_schedule::{Band, Confidence, Standing};

use crate::base::error::Result;
use crate::publish::report::SharedSections;
use crate::results::pairs::Pairs;
use crate::results::pairs::row::PairRow;

/// The rest of a rating is in the downloads.
const RATED_PAIRS_SHOWN: usize = 1000;

impl Pairs<'_> {
    /// The report of these pairs, with `rated` as its table and `more` figures for each of its rows.
    pub(crate) fn report(
        &self,
        shared: SharedSections,
        rated: &[Standing<Pair>],
        more: impl Fn(&PairRow) -> Vec<Figure>,
    ) -> Result<PairsReport> {
        let status = self.status();
        let stages = status.coverage.iter().map(|row| {
            let confidence = Confidence::of(&self.ladder, row.stage);
            let stage = pages::Stage::new(row.stage, row.nodes, confidence.as_str());
            stage.with_coverage(row.pairs, row.even, row.white_better, row.black_better)
        });
        let mut top = Vec::new();
        for standing in rated.iter().take(RATED_PAIRS_SHOWN) {
            if let Some(line) = self.search(standing)?.line(self.run.reading()) {
                let shown = RatedPair::new(standing.item, standing.stage, line.clone());
                top.push(shown.with_figures(more(&self.row(*standing)?)));
            }
        }
        let bands = Bands::new(
            Band::LIMITS.map(|(band, limit)| (band.as_str(), limit)),
            Band::Large.as_str(),
        );
        let explored = self.standings.iter().map(|s| ExploredPair::new(s.item, s.stage, s.value));
        Ok(PairsReport::new(shared.about, status.space, status.verified_nodes, bands)
            .with_progress(status.explored, status.verified, status.in_pipeline)
            .with_sample(status.planned)
            .with_stages(stages)
            .with_explored(explored)
            .with_rating(top, rated.len())
            .with_validation(shared.validation)
            .with_playouts(shared.playouts))
    }

    /// The report of a hunt, whose table holds the pairs that it `found`.
    pub(crate) fn hunt_report(
        &self,
        shared: SharedSections,
        found: &[Standing<Pair>],
    ) -> Result<PairsReport> {
        let finds = self.run.finds()?;
        let hunt = Hunt::new(&finds.goal, finds.want, finds.tried);
        let draws = |row: &PairRow| {
            let per_cent = finds.draw_rate.and(row.draw).map(|draws| f64::from(draws) / 10.0);
            vec![Figure::new("draw", "Draws (%)", per_cent)]
        };
        Ok(self.report(shared, found, draws)?.with_hunt(hunt))
    }
}
