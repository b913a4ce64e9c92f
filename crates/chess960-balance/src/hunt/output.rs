//! A hunt as tables and pages. Its tables are those of any pairs; its page is about its finds.

use std::io::Write;

use mbi_positions::Pair;
use mbi_report::{Figure, Hunt, ReportFile};
use mbi_schedule::Standing;

use crate::{
    Error, Filter, PairRow, Pairs, Result, Run,
    export::write_json,
    filter::Entry,
    report::{Download, DownloadNames, SharedSections},
    validation::Candidates,
    workflow::Rows,
};

pub(super) struct HuntRows<'a> {
    pub(super) run: &'a Run,
    pub(super) explored: Pairs<'a>,
    /// The best first.
    pub(super) finds: Vec<Standing<Pair>>,
}

impl Rows for HuntRows<'_> {
    fn entries(&self, _: &Filter) -> Result<Vec<Entry>> {
        self.explored.entries_with_draws(&self.explored.standings)
    }

    fn check(&self, filter: &Filter) -> Result<()> {
        self.explored.check(filter)
    }

    fn to_validate(&self) -> Result<Candidates> {
        self.explored.to_validate()
    }

    #[cfg(feature = "polars")]
    fn write_table(
        &self,
        format: mbi_dataset::TableFormat,
        filter: &Filter,
        out: &mut dyn Write,
    ) -> Result<()> {
        self.explored.write_table(format, filter, out)
    }

    fn write_json(&self, filter: &Filter, out: &mut dyn Write) -> Result<()> {
        self.explored.write_json(filter, out)
    }

    fn download_names(&self) -> DownloadNames {
        DownloadNames { book: "DFRC_finds", ..self.explored.download_names() }
    }

    fn own_downloads(&self) -> Vec<Download<'_>> {
        let write = |out: &mut dyn Write| write_json(&self.run.finds()?, out);
        vec![Download::new("The finds, as JSON", "finds.json", write)]
    }

    fn pages(&self, shared: SharedSections) -> Result<Vec<ReportFile>> {
        let finds = self.run.finds()?;
        let hunt = Hunt::new(&finds.goal, finds.want, finds.tried);
        let draws = |row: &PairRow| {
            let per_cent = finds.draw_rate.and(row.draw).map(|draws| f64::from(draws) / 10.0);
            vec![Figure::new("draw", "Draws (%)", per_cent)]
        };
        let report = self.explored.report(shared, &self.finds, draws)?;
        report.with_hunt(hunt).render().map_err(Error::impossible)
    }
}
