//! What makes a pair a find.

use std::fmt;

use mbi_dataset::Record;
use mbi_positions::{Pair, Space};
use mbi_records::{Budget, DrawRate, Line, Reading, Score};
use mbi_schedule::hunt::Aim;

use crate::{
    ErrorKind, Result,
    work::{Job, Session},
};

/// How many of the smallest searches show an engine's draw rate at each value.
const GAUGING_SEARCHES: usize = 128;
/// A value this near to zero has as many draws as any, give or take [`DRAWS_SLACK`].
const LEVEL_CP: u32 = 3;
const DRAWS_SLACK: u16 = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Value { target: i32, within: u32 },
    Draws(DrawRate),
}

/// What a goal looks at, of a finished search.
#[derive(Debug, Clone, Copy)]
pub(super) struct Measures {
    pub(super) cp: Option<i32>,
    /// In 1,000 games.
    pub(super) draws: Option<u16>,
}

impl Measures {
    pub(super) fn of(line: Option<&Line>) -> Self {
        Self {
            cp: line.and_then(|line| line.score.cp()),
            draws: line.and_then(|line| Some(line.wdl?.draw)),
        }
    }
}

impl Goal {
    /// For a find, how far it is from the middle of the goal. Any other search has no such number.
    pub(super) fn miss(self, Measures { cp, draws }: Measures) -> Option<u32> {
        match self {
            Self::Value { target, within } => {
                Some(cp?.abs_diff(target)).filter(|miss| *miss <= within)
            }
            Self::Draws(rate) => {
                let draws = draws.filter(|draws| cp.is_some() && rate.contains(*draws))?;
                Some((2 * draws).abs_diff(rate.low() + rate.high()).into())
            }
        }
    }

    pub(super) fn is_even(self) -> bool {
        matches!(self, Self::Value { target: 0, .. })
    }

    /// The nodes that [`Goal::aim`] takes.
    pub(super) fn gauging_nodes(self) -> u64 {
        if matches!(self, Self::Draws(_)) { GAUGING_SEARCHES as u64 * Budget::MIN.get() } else { 0 }
    }

    /// The values to steer toward. One engine always gives the same.
    pub(super) fn aim(self, session: &mut Session<'_>) -> Result<Aim> {
        let rate = match self {
            Self::Value { target, within } => return Ok(Aim::at(target, within)),
            Self::Draws(rate) => rate,
        };
        let seen = gauge(session)?;
        let at_level =
            seen.iter().filter(|(cp, _)| cp.unsigned_abs() <= LEVEL_CP).map(|(_, draws)| *draws);
        if let Some(most) = at_level.max().filter(|most| most + DRAWS_SLACK < rate.low()) {
            return Err(ErrorKind::DrawRateOutOfReach.refusal(format!(
                " {}%: give a lower --draw-rate, with another --dir",
                f64::from(most) / 10.0
            )));
        }
        Ok(Aim::at_draw_rate(rate, &seen))
    }
}

/// Values from all over the space, each with the draws that the engine expects.
fn gauge(session: &mut Session<'_>) -> Result<Vec<(i32, u16)>> {
    // The step has no factor in common with 960, so both sides' ranks vary.
    let spread = Space::Full.pairs().step_by(Space::Full.size() / GAUGING_SEARCHES - 7);
    let job = |pair: Pair| Job::Search(pair, Budget::MIN);
    let jobs = Vec::from_iter(spread.take(GAUGING_SEARCHES).map(job));
    let records = session.try_out("searches that gauge the draw rate", &jobs)?;
    let point = |record: &Record| {
        let Record::Search { search, .. } = record else { return None };
        let Measures { cp, draws } = Measures::of(search.line(Reading::Completed));
        cp.zip(draws)
    };
    Ok(records.iter().filter_map(point).collect())
}

/// Words that follow "pairs".
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Value { target: 0, within } => write!(f, "within {within} cp of even"),
            Self::Value { target, within } => {
                write!(f, "within {within} cp of {}", Score::Cp(target))
            }
            Self::Draws(rate) => write!(f, "with {rate} draws"),
        }
    }
}
