//! Starts or pairs with their values. Filters, draws, exports and reports take only this.

mod selection;

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use mbi_positions::Pair;

use crate::base::entry::Entry;
use crate::base::error::{Error, Result, refusal};
use crate::base::method;
use crate::base::study::Study;
use crate::results::estimates::Estimates;
use crate::results::index::Index;
use crate::results::index::row::IndexRow;
use crate::results::pairs::Pairs;
use crate::run::Run;

const DATA_VERSION: &str = env!("CARGO_PKG_VERSION");

/// Starts or pairs, each with a value, and where those came from. A [`Run`], the [`Estimates`] and a
/// [table](crate::TableFile) each give this, and [`Sources`](crate::Sources) chooses among them as the programs do.
///
/// ```
/// use chess960_balance::{Estimates, Filter, Run};
///
/// for values in [Run::builtin()?.values()?, Estimates::builtin()?.values()] {
///     let list = values.draw_list(&Filter::new().max_edge(10))?;
///     println!("{} from {}", list.draw(1, "Club night")?[0].setup, list.provenance());
/// }
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug)]
pub struct Values {
    pub(crate) rows: Rows,
    provenance: Provenance,
    run: Option<Run>,
    /// The file of a table, which no output may replace.
    pub(crate) file: Option<PathBuf>,
    pub(crate) study: Option<Arc<Study>>,
}

/// The shapes that values come in. Each has its own columns in a table.
#[derive(Debug)]
pub(crate) enum Rows {
    Starts(Index),
    Pairs(Pairs),
    Estimates(&'static Estimates),
    /// Starts in order, which have no values and so serve only draws and books.
    List {
        starts: Vec<Pair>,
        has_pairs: bool,
    },
}

/// Where some values come from, in words. It prints as one line.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Provenance {
    /// The run's folder, `built-in data` or `table`.
    pub place: String,
    /// The engine, the budget and the options, or a table's file and its hash.
    pub setting: String,
    /// What the values cannot say, in a sentence or two.
    pub limits: String,
    /// How rough they are, for an index below the method's budget.
    pub preview_note: Option<String>,
    /// The release whose built-in data they are, if they are built in.
    pub data_version: Option<&'static str>,
    /// For a table, its file, its hash and any credit that was given.
    pub credit: Option<String>,
    /// What a reader should know of a table, such as that it lacks some starts.
    pub notes: Vec<String>,
}

impl fmt::Display for Provenance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.setting)
    }
}

impl Provenance {
    /// The setting with the version of any built-in data, as sheets and event files name their source.
    pub fn versioned_setting(&self) -> String {
        let version = self.data_version.map(|version| format!(", built into release {version}"));
        format!("{}{}", self.setting, version.unwrap_or_default())
    }
}

impl Run {
    /// The run's starts or pairs, each at its deepest search.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder.
    pub fn values(&self) -> Result<Values> {
        let rows =
            if self.has_pairs() { Rows::Pairs(self.pairs()?) } else { Rows::Starts(self.index()?) };
        let provenance = Provenance {
            place: self.home_in_words(),
            setting: self.setting(),
            limits: self.limits(),
            preview_note: self.preview_note(),
            data_version: self.is_builtin().then_some(DATA_VERSION),
            ..Provenance::default()
        };
        Ok(Values {
            run: Some(self.clone()),
            study: self.study.clone(),
            ..Values::new(rows, provenance, None)
        })
    }
}

impl Estimates {
    /// All 921,600 pairs, each with its estimate in the place of a value.
    pub fn values(&'static self) -> Values {
        let provenance = Provenance {
            place: "built-in data".into(),
            setting: self.source().into(),
            limits: method::ESTIMATE_LIMITS.into(),
            data_version: Some(DATA_VERSION),
            ..Provenance::default()
        };
        Values::new(Rows::Estimates(self), provenance, None)
    }
}

impl Values {
    pub(crate) fn new(rows: Rows, provenance: Provenance, file: Option<&Path>) -> Self {
        Self { rows, provenance, run: None, file: file.map(Into::into), study: None }
    }

    /// The values as a ranking of starts.
    ///
    /// # Errors
    ///
    /// Fails for pairs, and for a list without values.
    pub fn index(&self) -> Result<&Index> {
        if let Rows::Starts(index) = &self.rows {
            Ok(index)
        } else {
            Err(self.lacks("a ranking of starts"))
        }
    }

    /// The values as searched pairs, with their rating and coverage.
    ///
    /// # Errors
    ///
    /// Fails for the 960 starts, the estimates, and a list without values.
    pub fn pairs(&self) -> Result<&Pairs> {
        if let Rows::Pairs(pairs) = &self.rows {
            Ok(pairs)
        } else {
            Err(self.lacks("searched pairs"))
        }
    }

    /// Gives their report a section on these real games.
    #[must_use]
    pub fn with_study(self, study: Study) -> Self {
        Self { study: Some(study.into()), ..self }
    }

    pub(crate) fn lacks(&self, what: &str) -> Error {
        match self.rows {
            Rows::List { .. } => refusal!(
                MissingData,
                "this takes values, and no column of {} is named as one of values: pick one with \
                 --column. A plain list serves only draws, events and books",
                self.file.as_deref().unwrap_or(Path::new("the list")).display()
            ),
            _ => refusal!(
                MissingData,
                "this takes {what}, and these values are from {}",
                self.provenance
            ),
        }
    }

    /// Where the values come from.
    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    /// The run that the values were read from, if they were.
    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    /// The run, for something that only its records hold, such as `games`.
    pub(crate) fn run_for(&self, what: &str) -> Result<&Run> {
        self.run().ok_or_else(|| {
            refusal!(
                MissingData,
                "only a run has {what}, and these values are from {}",
                self.provenance
            )
        })
    }

    pub(crate) fn has_pairs(&self) -> bool {
        !matches!(self.rows, Rows::Starts(_) | Rows::List { has_pairs: false, .. })
    }

    /// How a list names a start: `518` among the 960, and `518/534` among pairs.
    pub(crate) fn name_of(&self, entry: &Entry) -> String {
        if self.has_pairs() { entry.start.to_string() } else { entry.start.name() }
    }

    /// Every start in order. Searched pairs lack their draw rates, which [`Values::passing`] reads.
    pub(crate) fn entries(&self) -> Box<dyn Iterator<Item = Entry> + '_> {
        match &self.rows {
            Rows::Starts(index) => Box::new(index.rows.iter().map(Entry::from)),
            Rows::Pairs(pairs) => Box::new(pairs.entries()),
            Rows::Estimates(estimates) => Box::new(estimates.entries()),
            Rows::List { starts, .. } => {
                Box::new(starts.iter().map(|start| Entry::new(*start, None, None)))
            }
        }
    }
}

impl From<&IndexRow> for Entry {
    fn from(row: &IndexRow) -> Self {
        let IndexRow { sp, nodes, eval_cp, mbi, consensus, draw, .. } = *row;
        Self { mbi, consensus, draws: draw, ..Self::new(sp.into(), nodes, eval_cp) }
    }
}
