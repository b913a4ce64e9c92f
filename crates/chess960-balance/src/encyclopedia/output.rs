//! Explored pairs as tables and pages.

use std::io::Write;

use mbi_positions::Pair;
use mbi_report::{self as pages, Bands, ExploredPair, PairsReport, RatedPair, ReportFile};
use mbi_schedule::{Band, Confidence, Standing};
use serde::Serialize;

use super::{PairRow, PairStatus, Pairs};
use crate::{
    Error, Filter, Result,
    export::write_json,
    filter::Entry,
    report::{Download, DownloadNames, SharedSections},
    validation::Candidates,
    workflow::Rows,
};

/// The rest of a rating is in the downloads.
const RATED_PAIRS_SHOWN: usize = 1000;

#[derive(Serialize)]
struct PairsJson {
    #[serde(flatten)]
    status: PairStatus,
    rating: Vec<PairRow>,
}

impl Pairs<'_> {
    fn passing(
        &self,
        mut standings: Vec<Standing<Pair>>,
        filter: &Filter,
    ) -> Result<Vec<Standing<Pair>>> {
        if filter.bounds_the_draws() {
            let mut entries = self.entries_with_draws(&standings)?.into_iter();
            standings.retain(|_| entries.next().is_some_and(|entry| filter.takes(entry)));
        } else {
            standings.retain(|standing| filter.takes(self.entry(standing)));
        }
        Ok(standings)
    }
}

impl Rows for Pairs<'_> {
    fn entries(&self, filter: &Filter) -> Result<Vec<Entry>> {
        if filter.bounds_the_draws() {
            let others = filter.clone().draw_rate(None);
            return self.entries_with_draws(&self.passing(self.standings.clone(), &others)?);
        }
        Ok(self.standings.iter().map(|standing| self.entry(standing)).collect())
    }

    fn check(&self, filter: &Filter) -> Result<()> {
        let valued = self.standings.iter().find(|standing| standing.value.is_some());
        filter.refuse_index_bounds()?;
        filter.refuse_unknown_draws(self.entries_with_draws(valued.copied().as_slice())?.pop())
    }

    fn to_validate(&self) -> Result<Candidates> {
        let valued = |standing: &Standing<Pair>| Some((standing.item, standing.value?));
        let mut in_order: Vec<_> = self.standings.iter().filter_map(valued).collect();
        in_order.sort_by_key(|(_, value)| *value);
        let rating = self.rated().iter().filter_map(valued).collect();
        Ok(Candidates { in_order, rating, nodes: None })
    }

    #[cfg(feature = "polars")]
    fn write_table(
        &self,
        format: mbi_dataset::TableFormat,
        filter: &Filter,
        out: &mut dyn Write,
    ) -> Result<()> {
        let taken = self.passing(self.standings.clone(), filter)?;
        mbi_dataset::write_table(format, crate::row::Row::COLUMNS, self.rows_of(&taken), out)
    }

    fn write_json(&self, filter: &Filter, out: &mut dyn Write) -> Result<()> {
        let rating = self.rows_of(&self.passing(self.rated(), filter)?).collect::<Result<_>>()?;
        write_json(&PairsJson { status: self.status(), rating }, out)
    }

    fn download_names(&self) -> DownloadNames {
        DownloadNames { table: "encyclopedia", json: "rating", book: "DFRC_verified" }
    }

    fn own_downloads(&self) -> Vec<Download<'_>> {
        Vec::new()
    }

    fn pages(&self, shared: SharedSections) -> Result<Vec<ReportFile>> {
        self.report(shared, &self.rated(), |_| Vec::new())?.render().map_err(Error::impossible)
    }
}

impl Pairs<'_> {
    /// The report of these pairs, with `rated` as its table and `more` figures for each of its rows.
    pub(crate) fn report(
        &self,
        shared: SharedSections,
        rated: &[Standing<Pair>],
        more: impl Fn(&PairRow) -> Vec<pages::Figure>,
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
                let row = self.row(*standing)?;
                top.push(shown.with_figures([row.page_figures(), more(&row)].concat()));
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
}
