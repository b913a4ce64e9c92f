//! An index as tables and pages.

use std::{io::Write, path::Path};

use mbi_dataset::{Journal, Key, Record};
use mbi_records::{Budget, Reading};
use mbi_report::{self as pages, IndexReport, ReportFile};
use mbi_stats::RankBy;
use serde::Serialize;

use super::{Index, IndexRow, StoredIndex, moves_of};
use crate::{
    Error, ErrorKind, Filter, Moves, Result, Run,
    export::write_json,
    filter::Entry,
    overwrite::{PACKED_JOURNAL, check_pack_folder},
    report::{Download, DownloadNames, SharedSections},
    stored::Manifest,
    validation::Candidates,
    work::Task,
    workflow::Rows,
};

/// Of each first move's line. The rest is in the downloads, and would double the page's size.
const PLIES_ON_THE_PAGE: usize = 12;

pub(super) struct IndexRows<'a> {
    pub(super) run: &'a Run,
    pub(super) index: Index,
}

#[derive(Serialize)]
struct IndexJson<'a> {
    engine: &'a str,
    fingerprint: &'a str,
    reading: Reading,
    nodes: Budget,
    rank_by: RankBy,
    positions: Vec<&'a IndexRow>,
}

fn entry(row: &IndexRow) -> Entry {
    Entry {
        start: row.sp.into(),
        nodes: row.nodes,
        eval_cp: row.eval_cp,
        mbi: row.mbi,
        draws: row.draw,
    }
}

fn for_the_page(found: &Moves) -> pages::FirstMoves {
    let moves = found.moves.iter();
    let moves = moves
        .map(|rated| pages::FirstMove::new(rated.pv.uci(), rated.score, rated.loss_cp, rated.good));
    pages::FirstMoves::new(found.source(), moves, found.may_be_more)
}

impl IndexRows<'_> {
    fn passing(&self, filter: &Filter) -> impl Iterator<Item = &IndexRow> {
        self.index.rows.iter().filter(|row| filter.takes(entry(row)))
    }
}

impl Rows for IndexRows<'_> {
    fn entries(&self, _: &Filter) -> Result<Vec<Entry>> {
        Ok(self.index.rows.iter().map(entry).collect())
    }

    fn check(&self, filter: &Filter) -> Result<()> {
        filter.refuse_unknown_draws(
            self.index.rows.iter().map(entry).find(|entry| entry.eval_cp.is_some()),
        )
    }

    fn to_validate(&self) -> Result<Candidates> {
        let (plan, nodes) = (self.run.plan::<StoredIndex>()?, self.index.nodes);
        let missing = plan.jobs(nodes).left(&self.run.journal);
        if missing > 0 {
            return Err(ErrorKind::IndexUnfinished.refusal(format!(
                " {missing} searches at {nodes} nodes, and its ranking picks the sample: finish it \
                 with `run` first"
            )));
        }
        let ranking = self.index.ranking().into_iter();
        let in_order = ranking.filter_map(|row| Some((row.sp.into(), row.eval_cp?))).collect();
        Ok(Candidates { in_order, rating: Vec::new(), nodes: Some(nodes) })
    }

    #[cfg(feature = "polars")]
    fn write_table(
        &self,
        format: mbi_dataset::TableFormat,
        filter: &Filter,
        out: &mut dyn Write,
    ) -> Result<()> {
        let rows = self.passing(filter).cloned().map(Ok);
        mbi_dataset::write_table(format, IndexRow::COLUMNS, rows, out)
    }

    fn write_json(&self, filter: &Filter, out: &mut dyn Write) -> Result<()> {
        let json = IndexJson {
            engine: &self.run.engine().name,
            fingerprint: &self.run.engine().fingerprint,
            reading: self.index.reading,
            nodes: self.index.nodes,
            rank_by: self.index.rank_by,
            positions: self.passing(filter).collect(),
        };
        write_json(&json, out)
    }

    fn write_raw(&self, filter: &Filter, out: &mut dyn Write) -> Result<()> {
        if self.run.folder().is_none() {
            return Err(ErrorKind::NoRawLines.refusal(""));
        }
        writeln!(out, "# {}, {}", self.run.engine().name, self.run.options())?;
        for IndexRow { sp, fen, nodes, .. } in self.passing(filter) {
            if let Some(Record::Search { raw, .. }) =
                self.run.journal.get(Key::Search((*sp).into(), *nodes))?
            {
                writeln!(out, "\n# SP {sp}\nposition fen {fen}\ngo nodes {}", nodes.get())?;
                raw.iter().try_for_each(|line| writeln!(out, "{line}"))?;
            }
        }
        Ok(())
    }

    fn download_names(&self) -> DownloadNames {
        DownloadNames { table: "index", json: "index", book: "FRC_starts" }
    }

    fn own_downloads(&self) -> Vec<Download<'_>> {
        let write = |out: &mut dyn Write| Ok(self.index.write_convergence_values(out)?);
        vec![Download::new("Values at smaller budgets, as CSV", "convergence.csv", write)]
    }

    fn pages(&self, shared: SharedSections) -> Result<Vec<ReportFile>> {
        let (index, first_moves) = (&self.index, self.run.first_moves_to(PLIES_ON_THE_PAGE)?);
        let starts = index.rows.iter().zip(&index.searches).map(|(row, search)| {
            let line = search.line(index.reading).cloned();
            let start = pages::Start::new(row.sp).with_line(line).with_figures(row.page_figures());
            start.with_moves(moves_of(row.sp, &first_moves).map(for_the_page))
        });
        let convergence = index.convergence().into_iter().map(|row| {
            pages::Convergence::new(row.nodes)
                .with_spearman(row.spearman)
                .with_value_change(row.median_change_cp)
                .with_index_change(row.median_change_mbi)
                .with_median_value(row.median_cp)
        });
        let rank_by =
            if index.rank_by == RankBy::Signed { "signed value" } else { "distance from zero" };
        IndexReport::new(shared.about, index.nodes, rank_by)
            .with_starts(starts)
            .with_convergence(convergence)
            .with_validation(shared.validation)
            .with_playouts(shared.playouts)
            .render()
            .map_err(Error::impossible)
    }
}

impl Run {
    /// Writes an index as a small run folder of two files, without raw lines or games, in place of
    /// any that this method wrote there before with the same engine. The built-in data is made this way.
    pub fn pack(&self, folder: impl AsRef<Path>) -> Result<()> {
        let (folder, mut records) = (folder.as_ref(), Vec::new());
        let plan: &StoredIndex = self.plan()?;
        for nodes in self.budgets() {
            for pair in plan.positions.iter().map(|sp| (*sp).into()) {
                let (search, raw) = (self.journal.search(pair, nodes)?, Vec::new());
                records.extend(search.map(|search| Record::Search { pair, search, raw }));
            }
        }
        for (setting, sp) in
            plan.moves.iter().flat_map(|moves| plan.starts().map(move |sp| (moves, sp)))
        {
            let analysis = setting.find(&sp.into(), &self.journal)?;
            records.extend(analysis.map(|analysis| Record::Analysis { pair: sp.into(), analysis }));
        }
        let mut manifest = self.manifest.for_new_folder();
        manifest.run.validation = None;
        check_pack_folder(folder, &manifest)?;
        Manifest::update(folder, |_| Ok::<_, Error>(manifest.clone()))?;
        Ok(Journal::write_named(folder, PACKED_JOURNAL, records)?)
    }
}
