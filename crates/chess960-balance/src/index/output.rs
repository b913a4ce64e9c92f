//! An index as tables and pages.

use std::io::Write;

use mbi_dataset::{Key, Record};
use mbi_positions::Sp;
use mbi_records::{Budget, Reading};
use mbi_report::{self as pages, IndexReport, ReportFile};
use mbi_stats::RankBy;
use serde::Serialize;

use super::{Index, IndexRow, StoredIndex, moves_of};
use crate::{
    Error, ErrorKind, Filter, Moves, Result, Run, WeightedSource,
    export::write_json,
    filter::Entry,
    report::{Download, DownloadNames, SharedSections},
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
        consensus: row.consensus,
        draws: row.draw,
    }
}

fn for_the_page(found: &Moves) -> pages::FirstMoves {
    let moves = found.moves.iter();
    let moves = moves
        .map(|rated| pages::FirstMove::new(rated.pv.uci(), rated.score, rated.loss_cp, rated.good));
    pages::FirstMoves::new(found.source(), moves, found.may_be_more)
}

fn source_for_the_page(source: &WeightedSource) -> (String, f64) {
    let WeightedSource { name, weight, starts } = source;
    let part = if *starts < Sp::COUNT { format!(", for {starts} starts") } else { String::new() };
    (format!("{name}{part}"), *weight)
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
        if self.index.rows.iter().all(|row| row.consensus.is_none()) {
            filter.refuse_consensus_bound()?;
        }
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
        mbi_dataset::write_table(format, crate::row::Row::COLUMNS, rows, out)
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
        let mut downloads =
            vec![Download::new("Values at smaller budgets, as CSV", "convergence.csv", write)];
        // That of a file is in the index's table, and has nothing to add but the file's path.
        let with_weights = self.run.consensus().ok().flatten().filter(|all| all.sources.len() > 1);
        downloads.extend(with_weights.map(|all| {
            Download::new("The consensus, as JSON", "consensus.json", move |out| {
                write_json(&*all, out)
            })
        }));
        downloads
    }

    fn pages(&self, shared: SharedSections) -> Result<Vec<ReportFile>> {
        let (index, first_moves) = (&self.index, self.run.first_moves_to(PLIES_ON_THE_PAGE)?);
        let consensus = self.run.consensus()?;
        let starts = index.rows.iter().zip(&index.searches).map(|(row, search)| {
            let line = search.line(index.reading).cloned();
            let start = pages::Start::new(row.sp).with_line(line).with_figures(row.page_figures());
            let agreed = consensus.as_ref().and_then(|all| all.get(row.sp)).map(|own| {
                let range = own.consensus_low..=own.consensus_high;
                pages::Consensus::new(own.consensus, range, own.sentence())
            });
            start
                .with_moves(moves_of(row.sp, &first_moves).map(for_the_page))
                .with_consensus(agreed)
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
            .with_consensus_sources(
                consensus.iter().flat_map(|all| &all.sources).map(source_for_the_page),
            )
            .with_convergence(convergence)
            .with_validation(shared.validation)
            .with_playouts(shared.playouts)
            .render()
            .map_err(Error::impossible)
    }
}
