//! The flags that choose a source of values, and say how to read it.

use std::path::{Path, PathBuf};

use chess960_balance::{
    Budget, Consensus, ErrorKind, Sources, Table, Values,
    engines::{CommandLine, Reading},
    index::RankBy,
    runs::Source,
    tables::Unit,
};
use clap::Args;

use super::{KeyArgs, StartsOnly, headings};
use crate::{App, Cli, Failure, refuse};

#[derive(Debug, Default, Args)]
#[command(next_help_heading = headings::SOURCE)]
pub struct BuiltinArg {
    /// Read the built-in data, even if there is a run folder
    #[arg(id = "builtin", long = "builtin")]
    pub(crate) is_given: bool,
}

impl BuiltinArg {
    pub fn sources(&self, app: &App) -> Result<Sources, Failure> {
        app.sources(self.is_given.then_some(Source::BuiltIn))
    }
}

#[derive(Debug, Default, Args)]
#[command(next_help_heading = headings::SOURCE)]
pub(crate) struct EstimatesArg {
    /// Take all 921,600 pairs by their built-in estimates, whether they are even or not
    #[arg(id = "estimates", long = "estimates")]
    pub(crate) is_given: bool,
}

#[derive(Debug, Args)]
#[command(next_help_heading = headings::SOURCE)]
pub struct ReadingArg {
    /// Which line is the result: published (the last without a bound, the default) or completed
    /// (the last finished iteration)
    #[arg(id = "reading", long = "reading", value_name = "READING")]
    pub value: Option<Reading>,
}

#[derive(Debug, Default, Args)]
#[command(next_help_heading = headings::SOURCE)]
pub struct RankByArg {
    /// Rank by distance from zero, or by the signed value [default: distance]
    #[arg(id = "rank_by", long = "rank-by", value_name = "distance|signed")]
    pub value: Option<RankBy>,
}

#[derive(Debug, Default, Args)]
#[command(next_help_heading = headings::SOURCE)]
pub(crate) struct AtArg {
    /// Read the index at this one of its budgets [default: the deepest that is complete]
    #[arg(id = "at", long = "at", value_name = "N")]
    pub(crate) value: Option<Budget>,
}

#[derive(Debug, Default, Args)]
#[command(next_help_heading = headings::SOURCE)]
struct ConsensusArg {
    /// Put this output of `mbi-eval combine` beside the index
    #[arg(id = "consensus", long = "consensus", value_name = "FILE")]
    file: Option<PathBuf>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = headings::SOURCE)]
pub(crate) struct CreditArg {
    /// The table's author and licence, for the site and the sheets
    #[arg(id = "credit", long = "credit", value_name = "TEXT", requires = "table")]
    pub(crate) text: Option<String>,
}

// How to read a run.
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

// The built-in data or a table, in the place of a run.
#[derive(Debug, Args)]
#[command(next_help_heading = headings::SOURCE)]
pub struct SourceArgs {
    #[command(flatten)]
    builtin: BuiltinArg,
    /// Read the values of this table, or the starts of this list
    #[arg(long, value_name = "FILE", group = "file_to_read", conflicts_with = "builtin")]
    table: Option<PathBuf>,
    /// The table's column of values, by header or number
    #[arg(long, value_name = "COLUMN", requires = "table", help_heading = headings::FILE)]
    column: Option<String>,
    /// The unit of the table's values
    #[arg(long, value_name = "cp|pawns", requires = "table", help_heading = headings::FILE)]
    unit: Option<Unit>,
    #[command(flatten)]
    pub(super) keys: KeyArgs,
}

impl SourceArgs {
    pub fn sources(&self, app: &App) -> Result<Sources, Failure> {
        app.sources(self.named(None))
    }

    pub(super) fn has_table(&self) -> bool {
        self.table.is_some()
    }

    /// The source that these flags name, with `credit` for a table's author.
    pub(super) fn named(&self, credit: Option<String>) -> Option<Source> {
        let Some(file) = &self.table else {
            return self.builtin.is_given.then_some(Source::BuiltIn);
        };
        let mut options = self.keys.options(0);
        options.column = self.column.clone();
        options.unit = self.unit;
        Some(Source::Table(Table::new(file).options(options).credit(credit)))
    }
}

// Any source, and all the ways to read it.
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
    pub fn sources(&self, app: &App) -> Result<Sources, Failure> {
        self.sources_crediting(app, None)
    }

    /// As [`ValuesArgs::sources`], with `credit` for a table's author.
    pub(crate) fn sources_crediting(
        &self,
        app: &App,
        credit: Option<String>,
    ) -> Result<Sources, Failure> {
        self.apply(app.sources(self.source.named(credit))?)
    }

    /// Has `sources` read their values as these flags say.
    pub fn apply(&self, sources: Sources) -> Result<Sources, Failure> {
        let consensus = self.consensus.file.as_deref().map(|file| self.read_consensus(file));
        Ok(self.view.apply(sources).consensus(consensus.transpose()?))
    }

    pub(crate) fn names_a_source(&self) -> bool {
        self.source.builtin.is_given || self.source.has_table()
    }

    pub(crate) fn has_consensus(&self) -> bool {
        self.consensus.file.is_some()
    }

    /// Adds the flags that say how to rank, to a command that repeats this one.
    pub(crate) fn repeat_ranking_in(&self, command: &mut CommandLine) {
        command
            .unless_default("rank-by", self.view.rank_by().unwrap_or_default())
            .flag_if_set("consensus", self.consensus.file.as_deref().map(Path::display));
    }

    /// Adds the flags that name and read files, to a command that repeats this one.
    pub(crate) fn repeat_files_in(&self, command: &mut CommandLine) {
        let SourceArgs { builtin: _, table, column, unit, keys } = &self.source;
        command
            .flag_if_set("table", table.as_deref().map(Path::display))
            .flag_if_set("column", column.as_ref())
            .flag_if_set("unit", *unit);
        keys.repeat_in(command);
    }

    fn read_consensus(&self, file: &Path) -> Result<Consensus, Failure> {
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

    /// The values, after any notes and warnings about them.
    pub fn open(&self, app: &App) -> Result<Values, Failure> {
        app.open_values(&self.sources(app)?)
    }
}
