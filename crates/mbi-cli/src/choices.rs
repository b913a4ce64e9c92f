//! What an export, a draw or an event chooses its starts from.

use std::path::Path;

use chess960_balance::{DrawList, Estimates, Filter, Pair, ReadOptions, Run, method};

use crate::Failure;

pub(crate) enum Choices {
    /// The starts that a run has searched.
    Searched(Box<Run>),
    /// All pairs, by their estimates.
    Estimated(&'static Estimates),
}

impl Choices {
    pub(crate) fn run(&self) -> Option<&Run> {
        match self {
            Self::Searched(run) => Some(run),
            Self::Estimated(_) => None,
        }
    }

    pub(crate) fn source(&self) -> String {
        self.run().map_or_else(|| format!("built-in data: {}", self.setting()), Run::source)
    }

    /// The source without a folder's path.
    pub(crate) fn setting(&self) -> String {
        match self {
            Self::Searched(run) => run.setting(),
            Self::Estimated(estimates) => estimates.source().into(),
        }
    }

    pub(crate) fn limits(&self) -> String {
        self.run().map_or_else(|| crate::paragraph(method::ESTIMATE_LIMITS), Run::limits)
    }

    pub(crate) fn starts_named_in(
        &self,
        file: &Path,
        options: &ReadOptions,
    ) -> Result<Vec<Pair>, Failure> {
        match self {
            Self::Searched(run) => run.starts_named_in(file, options),
            Self::Estimated(estimates) => estimates.starts_named_in(file, options),
        }
    }

    pub(crate) fn draw_list(&self, filter: &Filter) -> Result<DrawList, Failure> {
        match self {
            Self::Searched(run) => run.draw_list(filter),
            Self::Estimated(estimates) => estimates.draw_list(filter),
        }
    }

    /// The list that was published under `hash`, if `filter` gives it or once gave it.
    pub(crate) fn published_draw_list(
        &mut self,
        filter: &Filter,
        hash: &str,
    ) -> Result<Option<DrawList>, Failure> {
        match self {
            Self::Searched(run) => run.published_draw_list(filter, hash),
            Self::Estimated(estimates) => {
                let list = estimates.draw_list(filter)?;
                Ok(list.hash().eq_ignore_ascii_case(hash.trim()).then_some(list))
            }
        }
    }

    pub(crate) fn empty_filter_note(&self, filter: &Filter) -> Result<Option<String>, Failure> {
        match self {
            Self::Searched(run) => run.empty_filter_note(filter),
            Self::Estimated(estimates) => estimates.empty_filter_note(filter),
        }
    }
}
