//! A hunt as tables and pages. Its tables are those of any pairs; its page is about its finds.

use std::io::Write;

use mbi_report::{Hunt, ReportFile};

use super::StoredHunt;
use crate::{
    Error, Filter, Pairs, Result, Run,
    export::write_json,
    filter::Entry,
    report::{Download, DownloadNames, SharedSections},
    validation::Candidates,
    workflow::Rows,
};

pub(super) struct HuntRows<'a> {
    pub(super) plan: StoredHunt,
    pub(super) run: &'a Run,
    pub(super) explored: Pairs<'a>,
}

impl Rows for HuntRows<'_> {
    fn entries(&self) -> Vec<Entry> {
        self.explored.entries()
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
        let report = self.explored.report(shared, &self.plan.finds_among(&self.explored))?;
        report.with_hunt(hunt).render().map_err(Error::impossible)
    }
}
