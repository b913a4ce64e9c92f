//! Explored pairs, as their pages take them.

use mbi_positions::Pair;
use mbi_report::{
    self as pages, Bands, ExploredPair, Figure, Hunt, OtherSearch, PairsReport, RatedPair,
};
use mbi_schedule::{Band, Confidence, Standing};

use crate::base::error::Result;
use crate::base::method;
use crate::publish::report::SharedSections;
use crate::results::answer::{SearchedPair, builtin_searches};
use crate::results::estimates::Estimates;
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
            let stage = stage.with_lead(self.run.budget_leads(row.nodes));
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
            .with_estimates(Estimates::builtin()?.for_the_page())
            .with_other_searches(self.builtin_searches_that_lead()?)
            .with_validation(shared.validation)
            .with_playouts(shared.playouts))
    }

    fn builtin_searches_that_lead(&self) -> Result<Vec<(Pair, OtherSearch)>> {
        let own_leads = |pair: Pair| {
            let own = self.standings.binary_search_by_key(&pair, |standing| standing.item);
            own.is_ok_and(|at| {
                self.run.own_search_leads(pair, self.budgets[self.standings[at].stage])
            })
        };
        let leading = builtin_searches()?.into_iter().filter(|(pair, _)| !own_leads(*pair));
        let shown =
            |found: SearchedPair| OtherSearch::new(found.engine, found.nodes, found.eval_cp);
        Ok(leading.map(|(pair, found)| (pair, shown(found))).collect())
    }

    /// The report of a hunt, whose table holds the pairs that it `found`.
    pub(crate) fn hunt_report(
        &self,
        shared: SharedSections,
        found: &[Standing<Pair>],
    ) -> Result<PairsReport> {
        let finds = self.run.finds()?;
        let hunt = Hunt::new(&finds.goal, finds.want, finds.tried)
            .with_given_up(self.run.given_up()?)
            .with_ran_out(finds.ran_out);
        let draws = |row: &PairRow| {
            let per_cent = finds.draw_rate.and(row.draw).map(|draws| f64::from(draws) / 10.0);
            vec![Figure::new("draw", "Draws (%)", per_cent)]
        };
        Ok(self.report(shared, found, draws)?.with_hunt(hunt))
    }
}

impl Estimates {
    fn for_the_page(&self) -> pages::Estimates {
        let strength_of = |sp| {
            let rank = self.rank(sp);
            (rank.strength_cp.round() as i32, rank.place)
        };
        let (estimate_of, margins) = (|pair| self.centipawns(pair), self.estimator.margins());
        pages::Estimates::new(estimate_of, margins, strength_of, method::ESTIMATE_LIMITS)
    }
}
