//! What each kind of run must say of itself. All code that serves any run goes through these.

use std::io::Write;

use mbi_dataset::Journal;
use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, Reading};
use mbi_report::ReportFile;

use crate::{
    ErrorKind, Filter, Missing, Pairs, Result, Run,
    differences::Differences,
    filter::Entry,
    report::{Download, DownloadNames, SharedSections},
    reproduce::Recipe,
    scheme::Scheme,
    validation::Candidates,
    work::Task,
};

/// A kind of run, as the plan that its manifest stores.
pub(crate) trait Workflow {
    /// Grows to hold the work of `other`, and notes whatever keeps the two from sharing a folder.
    fn join(&mut self, other: &Self, differences: &mut Differences)
    where
        Self: Sized;

    /// The rules that its results depend on, beside the engine's fingerprint.
    fn scheme(&self) -> Option<Scheme> {
        None
    }

    /// The reading that steers its work, if one does. Results cannot then be read by another.
    fn steering_reading(&self) -> Option<Reading> {
        None
    }

    /// Its work of this name that can be split in shards.
    fn task(&self, _name: &str, _journal: &Journal) -> Result<Option<Box<dyn Task>>> {
        Ok(None)
    }

    /// The searches or finds that it has planned and not made.
    fn missing(&self, journal: &Journal) -> Result<Missing>;

    /// The same in sentences, each of which says by how much.
    fn unfinished(&self, run: &Run) -> Result<Vec<String>>;

    /// That its figures hold only within the starts that it has, where they are few.
    fn subset_note(&self, _run: &Run) -> Option<String> {
        None
    }

    /// Whether a searched start is one that the run set out to find, as far as `filter` does not
    /// say otherwise. Only those go into books and draws.
    fn is_sought(&self, _entry: Entry, _filter: &Filter) -> bool {
        true
    }

    /// The budgets that a reader can choose among, the smallest first.
    fn budgets(&self) -> Vec<Budget> {
        Vec::new()
    }

    /// The least budget at which a start belongs in a book or a draw.
    fn full_budget(&self, run: &Run) -> Budget;

    /// That budget in words, for the line on where numbers come from.
    fn describe_budget(&self, run: &Run) -> String {
        format!("full depth from {} nodes", self.full_budget(run))
    }

    /// How rough its numbers are, where they fall short of the method's.
    fn preview_note(&self, _run: &Run) -> Option<String> {
        None
    }

    /// The number that names a start, where starts are not named as pairs.
    fn number_of(&self, _start: Pair) -> Option<Sp> {
        None
    }

    /// Its results, as tables and pages take them.
    fn rows<'a>(&self, run: &'a Run) -> Result<Box<dyn Rows + 'a>>;

    /// Its results as pairs, if that is what it explores.
    fn pairs<'a>(&self, _run: &'a Run) -> Result<Option<Pairs<'a>>> {
        Ok(None)
    }

    /// Adds the commands that give its searches again.
    fn reproduce(&self, run: &Run, recipe: &mut Recipe) -> Result<()>;
}

/// The results of a run. Workflows with rows of one shape share one of these.
pub(crate) trait Rows {
    /// The searched starts in order, with what `filter` looks at. Some that fail it may be left out.
    fn entries(&self, filter: &Filter) -> Result<Vec<Entry>>;

    /// Refuses a filter on a figure that these rows lack.
    fn check(&self, filter: &Filter) -> Result<()>;

    /// What a validation may choose its starts from.
    fn to_validate(&self) -> Result<Candidates>;

    #[cfg(feature = "polars")]
    fn write_table(
        &self,
        format: mbi_dataset::TableFormat,
        filter: &Filter,
        out: &mut dyn Write,
    ) -> Result<()>;

    fn write_json(&self, filter: &Filter, out: &mut dyn Write) -> Result<()>;

    fn write_raw(&self, _filter: &Filter, _out: &mut dyn Write) -> Result<()> {
        Err(ErrorKind::NoRawLines.refusal(""))
    }

    fn download_names(&self) -> DownloadNames;

    /// Files beside the exports, that hold what else its pages show.
    fn own_downloads(&self) -> Vec<Download<'_>>;

    fn pages(&self, shared: SharedSections) -> Result<Vec<ReportFile>>;
}
