//! The flags that choose a source of values, and say how to read it.
//!
//! Most flags have a struct of their own, so that each command can offer just those that work in
//! it. [`SourceArgs`] picks a source, [`ViewArgs`] says how to read a run, and [`ValuesArgs`] has
//! both.

use std::path::{Path, PathBuf};

use chess960_balance::{
    Budget, Consensus, Error, ErrorKind, Sources, Table, Values,
    engines::{CommandLine, Reading},
    index::RankBy,
    runs::Source,
    tables::Unit,
};
use clap::Args;

use super::{KeyArgs, StartsOnly, headings};
use crate::{App, Cli, refuse};

#[derive(Debug, Default, Args)]
#[command(next_help_heading = headings::SOURCE)]
pub struct BuiltinArg {
    /// Read the built-in data, even if there is a run folder
    #[arg(id = "builtin", long = "builtin")]
    pub(crate) is_given: bool,
}

impl BuiltinArg {
    /// Returns the built-in data if `--builtin` was given, and otherwise the usual sources.
    pub fn sources(&self, app: &App) -> Result<Sources, Error> {
        app.sources(self.named_source())
    }

    fn named_source(&self) -> Option<Source> {
        if self.is_given { Some(Source::BuiltIn) } else { None }
    }
}

#[derive(Debug, Default, Args)]
#[command(next_help_heading = headings::SOURCE)]
pub(crate) struct EstimatesArg {
    /// Use the built-in estimates of all 921,600 pairs, whether the pairs are even or not
    #[arg(id = "estimates", long = "estimates")]
    pub(crate) is_given: bool,
}

#[derive(Debug, Args)]
#[command(next_help_heading = headings::SOURCE)]
pub struct ReadingArg {
    /// Which of the engine's reports counts as a search's result: `published` is its last exact
    /// score, and `completed` is the score of its last finished iteration [default: published]
    #[arg(id = "reading", long = "reading", value_name = "READING")]
    pub value: Option<Reading>,
}

#[derive(Debug, Default, Args)]
#[command(next_help_heading = headings::SOURCE)]
pub struct RankByArg {
    /// Put the value closest to zero first (distance), or the best value for Black (signed)
    /// [default: distance]
    #[arg(id = "rank_by", long = "rank-by", value_name = "distance|signed")]
    pub value: Option<RankBy>,
}

#[derive(Debug, Default, Args)]
#[command(next_help_heading = headings::SOURCE)]
pub(crate) struct AtArg {
    /// If the run has several node budgets, read the values at this one [default: the deepest that
    /// is complete]
    #[arg(id = "at", long = "at", value_name = "N")]
    pub(crate) value: Option<Budget>,
}

#[derive(Debug, Default, Args)]
#[command(next_help_heading = headings::SOURCE)]
struct ConsensusArg {
    /// Take the consensus from this file, which `mbi-eval combine` wrote
    #[arg(id = "consensus", long = "consensus", value_name = "FILE")]
    file: Option<PathBuf>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = headings::SOURCE)]
pub(crate) struct CreditArg {
    /// The author and licence of --table, to show on web pages and sheets
    #[arg(id = "credit", long = "credit", value_name = "TEXT", requires = "table")]
    pub(crate) text: Option<String>,
}

/// The flags that say how to read a run: which reading, which rule of ranking and which budget.
#[derive(Args)]
pub struct ViewArgs<C: Cli> {
    #[command(flatten)]
    reading: ReadingArg,
    #[command(flatten)]
    rank_by: StartsOnly<RankByArg, C>,
    #[command(flatten)]
    at: StartsOnly<AtArg, C>,
}

impl<C: Cli> ViewArgs<C> {
    /// Makes `sources` read a run as these flags say.
    pub fn apply(&self, sources: Sources) -> Sources {
        sources.reading(self.reading()).rank_by(self.rank_by()).at(self.at())
    }

    pub(crate) fn reading(&self) -> Option<Reading> {
        self.reading.value
    }

    pub fn rank_by(&self) -> Option<RankBy> {
        self.rank_by.value
    }

    pub(crate) fn at(&self) -> Option<Budget> {
        self.at.value
    }
}

/// The flags that choose the built-in data or a table instead of a run folder.
#[derive(Debug, Args)]
#[command(next_help_heading = headings::SOURCE)]
pub struct SourceArgs {
    #[command(flatten)]
    builtin: BuiltinArg,
    /// Read this file instead of a run: a table of values, or a list of starts
    #[arg(long, value_name = "FILE", group = "file_to_read", conflicts_with = "builtin")]
    table: Option<PathBuf>,
    /// The table's column of values, by its header or its number
    #[arg(long, value_name = "COLUMN", requires = "table", help_heading = headings::FILE)]
    column: Option<String>,
    /// The unit of the table's values
    #[arg(long, value_name = "cp|pawns", requires = "table", help_heading = headings::FILE)]
    unit: Option<Unit>,
    #[command(flatten)]
    pub(super) keys: KeyArgs,
}

impl SourceArgs {
    /// Returns the source that these flags name, or else the usual sources.
    pub fn sources(&self, app: &App) -> Result<Sources, Error> {
        app.sources(self.named_source(None))
    }

    /// Loads the values, and prints the notes and warnings about them.
    pub fn open(&self, app: &App) -> Result<Values, Error> {
        app.open_values(&self.sources(app)?)
    }

    pub(super) fn has_table(&self) -> bool {
        self.table.is_some()
    }

    /// Returns the source that these flags name, if any. `credit` names the author of a table.
    pub(super) fn named_source(&self, credit: Option<String>) -> Option<Source> {
        let Some(file) = &self.table else { return self.builtin.named_source() };
        let options = self.keys.table_options(0, self.column.clone(), self.unit);
        Some(Source::Table(Table::new(file).options(options).credit(credit)))
    }
}

/// The flags that choose any source, with all the flags that say how to read it.
#[derive(Args)]
pub struct ValuesArgs<C: Cli> {
    #[command(flatten)]
    pub(super) source: SourceArgs,
    #[command(flatten)]
    view: ViewArgs<C>,
    #[command(flatten)]
    consensus: StartsOnly<ConsensusArg, C>,
}

impl<C: Cli> ValuesArgs<C> {
    /// Loads the values, and prints the notes and warnings about them.
    pub fn open(&self, app: &App) -> Result<Values, Error> {
        app.open_values(&self.sources(app)?)
    }

    /// Returns the sources that these flags choose, set up to be read as the flags say.
    pub fn sources(&self, app: &App) -> Result<Sources, Error> {
        self.sources_with_credit(app, None)
    }

    /// Returns [`ValuesArgs::sources`], where `credit` names the author of a table.
    pub(crate) fn sources_with_credit(
        &self,
        app: &App,
        credit: Option<String>,
    ) -> Result<Sources, Error> {
        self.apply(app.sources(self.source.named_source(credit))?)
    }

    /// Makes `sources` read their values as these flags say.
    pub fn apply(&self, sources: Sources) -> Result<Sources, Error> {
        let consensus = match &self.consensus.file {
            Some(file) => Some(self.read_consensus(file)?),
            None => None,
        };
        Ok(self.view.apply(sources).consensus(consensus))
    }

    /// Returns whether `--builtin` or `--table` was given.
    pub(crate) fn names_a_source(&self) -> bool {
        self.source.builtin.is_given || self.source.has_table()
    }

    /// Returns whether `--consensus` was given.
    pub(crate) fn has_consensus(&self) -> bool {
        self.consensus.file.is_some()
    }

    /// Appends `--rank-by` and `--consensus` to a command line that repeats the current one.
    pub(crate) fn append_ranking_flags(&self, command: &mut CommandLine) {
        command
            .unless_default("rank-by", self.view.rank_by().unwrap_or_default())
            .flag_if_set("consensus", self.consensus.file.as_deref().map(Path::display));
    }

    /// Appends `--table` and the flags for reading files to a command line that repeats the current
    /// one.
    pub(crate) fn append_file_flags(&self, command: &mut CommandLine) {
        let SourceArgs { builtin: _, table, column, unit, keys } = &self.source;
        command
            .flag_if_set("table", table.as_deref().map(Path::display))
            .flag_if_set("column", column.as_ref())
            .flag_if_set("unit", *unit);
        keys.append_flags(command);
    }

    /// Reads a consensus. One that is ranked by signed value, with the best start for Black first,
    /// is refused unless `--rank-by signed` was given.
    fn read_consensus(&self, file: &Path) -> Result<Consensus, Error> {
        let consensus = Consensus::read(file)?;
        let is_signed = consensus.positions.iter().any(|row| row.rank_by != RankBy::Distance);
        if is_signed && self.view.rank_by() != Some(RankBy::Signed) {
            let reason = format!(
                "{} is ranked by signed value, so a consensus of 100 is the best start for Black, \
                 and not the fairest. Give --rank-by signed if you mean that, or run `combine` \
                 without it",
                file.display()
            );
            return refuse(ErrorKind::InvalidSetting, reason);
        }
        Ok(consensus)
    }
}
