//! Starts or pairs with their values. Filters, draws, exports and reports take only this.

mod selection;

use std::fmt;

use crate::base::entry::Entry;
use crate::base::error::{Result, refusal};
use crate::base::method;
use crate::results::estimates::Estimates;
use crate::results::index::Index;
use crate::results::index::row::IndexRow;
use crate::results::pairs::Pairs;
use crate::run::Run;

const DATA_VERSION: &str = env!("CARGO_PKG_VERSION");

/// Starts or pairs, each with a value, and where those came from. A [`Run`] and the [`Estimates`]
/// each give this, and [`Sources`](crate::Sources) chooses among them as the programs do.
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
}

/// The shapes that values come in. Each has its own columns in a table.
#[derive(Debug)]
pub(crate) enum Rows {
    Starts(Index),
    Pairs(Pairs),
    Estimates(&'static Estimates),
}

/// Where some values come from, in words. It prints as one line.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Provenance {
    /// The run's folder, or `built-in data`.
    pub place: String,
    /// The engine, the budget and the options.
    pub setting: String,
    /// What the values cannot say, in a sentence or two.
    pub limits: String,
    /// How rough they are, for an index below the method's budget.
    pub preview_note: Option<String>,
    /// The release whose built-in data they are, if they are built in.
    pub data_version: Option<&'static str>,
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
        };
        Ok(Values { rows, provenance, run: Some(self.clone()) })
    }
}

impl Estimates {
    /// All 921,600 pairs, each with its estimate in the place of a value.
    pub fn values(&'static self) -> Values {
        let provenance = Provenance {
            place: "built-in data".into(),
            setting: self.source().into(),
            limits: method::ESTIMATE_LIMITS.into(),
            preview_note: None,
            data_version: Some(DATA_VERSION),
        };
        Values { rows: Rows::Estimates(self), provenance, run: None }
    }
}

impl Values {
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
        !matches!(self.rows, Rows::Starts(_))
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
        }
    }
}

impl From<&IndexRow> for Entry {
    fn from(row: &IndexRow) -> Self {
        let IndexRow { sp, nodes, eval_cp, mbi, consensus, draw, .. } = *row;
        Self { mbi, consensus, draws: draw, ..Self::new(sp.into(), nodes, eval_cp) }
    }
}
